<script lang="ts">
  import { STEADY_USE } from '../../../core/analysis/agents/arrival.ts'
  import { PANEL_METRICS } from '../../../core/rulers/panels/member.ts'
  import { VOTE_WEIGHT } from '../../../core/analysis/ranking/ranking.ts'
  import { VOTES_NEEDED } from '../../../core/analysis/ranking/votes.ts'
  import { SKIP_REASONS } from '../../../core/model/files.ts'
  import { formatGrowth, formatPercent, formatRatio, formatSlope } from '../../../core/model/format.ts'
  import { GRADE_STEPS } from '../../../core/rulers/grade.ts'
  import { METRIC_NAMES, METRICS } from '../../../core/rulers/metrics/index.ts'
  import { PUBLISHED } from '../../../core/rulers/paper.ts'
  import { AUTHORS, GRADED_RATIOS, type Band } from '../../../core/rulers/reference.ts'
  import { DEFAULT_SETTINGS } from '../../../core/select/settings.ts'
  import { MARKS_CAVEAT } from '../../../core/text/agents.ts'
  import FigureTable from '../../components/FigureTable.svelte'
  import Panels from './Panels.svelte'
  import RuleList from './RuleList.svelte'
  import Rulers from './Rulers.svelte'

  const { names, bands, growth, roseIn, slopes, caveat } = PUBLISHED
  const FORMULAS = [
    {
      name: 'Verbosity',
      formula: 'flagged lines ÷ lines',
      text: 'Each flagged line is a clone, advice or counted only: the first that fits. To the paper, a clone is a function or compound statement of three or more lines whose shape stands twice in one file. The review ruler finds copies in any file, also renamed or slightly changed.',
    },
    {
      name: 'Erosion',
      formula: 'mass of complex functions ÷ all mass',
      text: "A function's mass is its cyclomatic complexity (CC) times the square root of its size. CC counts its branches. Cognitive complexity, after SonarSource, weighs each by how deeply it is nested, so a flat list of cases is not tangled.",
    },
    {
      name: 'ΔLOC',
      formula: 'lines added − lines deleted',
      text: 'From each sample to the next, and over the eight weeks up to the scanned commit. Its slope is that of total lines, divided by the median size. It stands beside the grade and never enters it.',
    },
  ]
  const levels = GRADED_RATIOS.map((id) => METRIC_NAMES[id])
  const slopeNames = PANEL_METRICS.map((id) => `${METRIC_NAMES[id]} slope`)
  const titles = ['', ...levels, 'Verbosity growth', 'Erosion rose in', ...slopeNames, 'Size growth']
  const spreadOf = ({ mean, high }: Band): string => `${formatRatio(mean)} ± ${formatRatio(high - mean)}`
  const rows = AUTHORS.map((author) => [
    names[author],
    ...GRADED_RATIOS.map((id) => spreadOf(bands[id][author])),
    formatGrowth(growth.verbosity?.[author] ?? null),
    formatPercent(roseIn.erosion?.[author] ?? null),
    ...PANEL_METRICS.map((id) => formatSlope(slopes[id]?.[author] ?? null)),
    formatGrowth(growth.loc?.[author] ?? null),
  ])
</script>

<svelte:head><title>Method · Slopeline</title></svelte:head>

<div>
  <h1>Method</h1>
  <p class="muted">
    Two rulers give verbosity, erosion, size and a grade by the same formulas, which are those of
    SlopCodeBench v1 (arXiv 2603.24755). The paper’s counts Python exactly as that paper’s scorer does, quirks
    included.
  </p>
</div>

<Rulers />

<div class="cards">
  {#each FORMULAS as { name, formula, text } (name)}
    <section class="card padded stack">
      <h2>{name}</h2>
      <p class="formula">{formula}</p>
      <p>{text}</p>
    </section>
  {/each}
  <section class="card padded stack">
    <h2>Samples and slopes</h2>
    <p>
      Up to {DEFAULT_SETTINGS.samples} samples are spread evenly over the first-parent commits that change source.
      A slope is the Theil–Sen fit over progress from 0 to 1, so it reads as the change across the whole trajectory.
    </p>
    <p>
      It is rising or falling when it is at least {METRICS.erosion.leastSlope} ({METRICS.loc.leastSlope} for size)
      and its 95% interval excludes zero. Under ten samples the slope alone decides. Samples are not independent,
      so the interval describes and does not prove.
    </p>
  </section>
  <section class="card padded stack">
    <h2>Grade</h2>
    <p>
      Each ratio is placed between its human mean (0) and its agent mean (1), held between 0 and 1.25, and the
      two are averaged: {GRADE_STEPS.map(([letter, under]) => `${letter} under ${under}`).join(', ')}, else F.
      The scale is slopify's, not the paper's.
    </p>
    <p>
      The paper’s grade is only indicative outside Python or without tests, and either is when much of the
      code parses only in part.
    </p>
  </section>
  <section class="card padded stack">
    <h2>Ledger</h2>
    <p>
      Each first-parent commit that changes source is scored by the files that it changed, so the rows add up
      to the difference between two samples. The worst added the most flagged lines and complex mass, each
      weighed by the distance between its human and agent means. By the review ruler, a new copy also flags
      its original.
    </p>
  </section>
  <section class="card padded stack">
    <h2>Agent marks</h2>
    <p>{MARKS_CAVEAT}</p>
    <p>
      Steady use begins at the first marked commit from which, within {STEADY_USE.window} first-parent commits,
      at least
      {STEADY_USE.leastMarked} are marked and no {STEADY_USE.longestGap + 1} in a row are not.
    </p>
  </section>
  <section class="card padded stack">
    <h2>The index</h2>
    <p>
      After the method of the Slop Index, Compare ranks repositories on advice, clones, erosion and drift,
      each scaled so that the cleanest of them is 100. Once each has {VOTES_NEEDED} of your blind votes, their Elo
      rating is {formatPercent(VOTE_WEIGHT)} of the index. The scores are relative: another repository can move
      them all.
    </p>
  </section>
  <section class="card padded stack">
    <h2>What the numbers cannot say</h2>
    <p>
      A score never says who wrote code, nor whether it is correct. By the paper’s ruler, comments and tests
      dilute both ratios without repairing anything, and the bands flatter languages other than Python. The
      review ruler reads syntax, not types or intent, so it misses much that a reviewer would see.
    </p>
  </section>
</div>

<section class="card padded stack">
  <h2>Published references</h2>
  <FigureTable label="References" {titles} {rows} />
  <p class="muted small">
    The first four columns are the paper's, from 48 human repositories and 990 agent checkpoints. A band is a
    mean ± one standard deviation. {caveat}
  </p>
</section>

<Panels />

<section class="card padded stack">
  <h2>Why a file may be skipped</h2>
  <dl>
    {#each Object.entries(SKIP_REASONS) as [reason, meaning] (reason)}
      <div>
        <dt><code>{reason}</code></dt>
        <dd class="muted">{meaning}</dd>
      </div>
    {/each}
  </dl>
</section>

<RuleList />

<style>
  .cards,
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(360px, 100%), 1fr));
    gap: 16px;
  }
  dl {
    row-gap: 8px;
  }
  section {
    --gap: 10px;
  }
  .formula {
    padding: 10px;
    border-radius: 7px;
    background: var(--raised);
    font-weight: 500;
    text-align: center;
  }
</style>
