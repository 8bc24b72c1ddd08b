<script lang="ts">
  import { formatRatio, isoDate, signed } from '../../../../core/model/format.ts'
  import { RULERS } from '../../../../core/rulers/index.ts'
  import { describeOtherGrades, describeRoles } from '../../../../core/text/rulers.ts'
  import { describeRest, HEADLINES } from '../../../../core/text/verdict.ts'
  import type { ShownScan } from '../../../../server/app/comparison.ts'
  import GradeBadge from '../../../components/GradeBadge.svelte'
  import { MASS_MEANING } from '../../../format.ts'

  const { page }: { page: ShownScan } = $props()

  const { ruler, reference, answer, grade, indicative, eightWeeks, samples } = $derived(page.trajectory)

  const reason = $derived.by(() => {
    if (samples.at(-1)?.isPartial) return 'No grade: a source file is too large or too slow to parse.'
    if (!grade) return 'No grade: it takes both lines and functions.'
    const title = `Grade ${grade.letter}${indicative.length > 0 ? ' (indicative)' : ''} by ${RULERS[ruler].name}`
    if (!grade.pulledBy) return `${title}: both ratios are at or under the human means.`
    const { human, agent } = reference.bands[grade.pulledBy]
    const value = formatRatio(samples.at(-1)?.[grade.pulledBy] ?? null)
    return `${title}, pulled by ${grade.pulledBy}: ${value}, against a human mean of ${formatRatio(human.mean)} and an agent mean of ${formatRatio(agent.mean)}.`
  })

  const notes = $derived([
    MASS_MEANING,
    ...(grade ? indicative : []),
    ...(page.roles && ruler === 'review' ? [describeRoles(page.roles)] : []),
  ])

  const rest = $derived(describeRest(page.scan))

  const BARS_HEIGHT = 40
  const WEEK_WIDTH = 12
  const deltas = $derived(eightWeeks.weeks.map(({ deltaLoc }) => deltaLoc ?? 0))
  const [highest, lowest] = $derived([Math.max(...deltas, 1), Math.min(...deltas, 0)])
  const yOf = (lines: number): number => ((highest - lines) / (highest - lowest)) * BARS_HEIGHT
  const weekly = $derived(
    eightWeeks.weeks.map(({ endMs, deltaLoc }) => `Week to ${isoDate(endMs)}: ${signed(deltaLoc)}`),
  )
</script>

<section class="card padded bar" aria-label="Verdict">
  <div class="answer bar">
    <GradeBadge {grade} size={56} />
    <div>
      <p class="now breakable" title={answer.now.includes('mass') ? MASS_MEANING : undefined}>
        <strong class={['headline', { bad: answer.headline.endsWith(HEADLINES.worse) }]}>
          {answer.headline}
        </strong>
        {answer.now}
        {rest}
      </p>
      <p class="muted">{answer.story} {answer.rank}</p>
      {#if page.aroundAgents}<p>{page.aroundAgents.sentence}</p>{/if}
      <details class="muted small">
        <summary>{reason} {describeOtherGrades(ruler, page.grades)}</summary>
        {notes.join(' ')}
      </details>
    </div>
  </div>
  {#if page.scan.head}
    <div class="weeks bar spread">
      <p>
        <span class="muted small">ΔLOC, last eight weeks</span><strong class="headline-figure">
          {signed(eightWeeks.deltaLoc)}
        </strong>
      </p>
      <svg
        width={deltas.length * WEEK_WIDTH}
        height={BARS_HEIGHT + 2}
        role="img"
        aria-label={weekly.join('. ')}
      >
        {#each deltas as lines, week (week)}
          <rect
            x={week * WEEK_WIDTH}
            y={yOf(Math.max(lines, 0))}
            width="9"
            height={Math.max(Math.abs(yOf(lines) - yOf(0)), 2)}
            rx="1.5"
            data-sign={Math.sign(lines)}
          >
            <title>{weekly[week]}</title>
          </rect>
        {/each}
      </svg>
    </div>
  {/if}
</section>

<style>
  section,
  .answer,
  .weeks {
    gap: 16px;
  }
  section {
    flex-wrap: wrap;
    column-gap: 24px;
    padding-block: 12px;
  }
  .answer {
    flex: 1 1 520px;
  }
  .now {
    font-size: 15px;
    line-height: 1.4;
  }
  .headline {
    margin-right: 2px;
  }
  .weeks {
    flex: 0 1 280px;
  }
  .weeks strong {
    display: block;
    line-height: 1.2;
  }
  rect {
    fill: var(--border-strong);
  }
  [data-sign='1'] {
    fill: var(--series-0);
  }
  [data-sign='-1'] {
    fill: var(--series-1);
  }
  @media (min-width: 1100px) {
    .weeks {
      padding-left: 18px;
      border-left: 1px solid var(--border);
    }
  }
  @media (max-width: 600px) {
    .answer {
      align-items: start;
    }
  }
</style>
