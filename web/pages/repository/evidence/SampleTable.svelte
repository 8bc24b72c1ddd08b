<script lang="ts">
  import { markedShare } from '../../../../core/analysis/agents/incoming.ts'
  import type { Sample } from '../../../../core/analysis/trajectory/samples.ts'
  import { sumBy } from '../../../../core/model/collections.ts'
  import { formatCount, formatPercent, whenOf, shortCommit, signed } from '../../../../core/model/format.ts'
  import { commitUrl, type Site } from '../../../../core/model/links.ts'
  import { METRIC_NAMES, RATIO_IDS } from '../../../../core/rulers/metrics/index.ts'
  import GradeBadge from '../../../components/GradeBadge.svelte'
  import Scroller from '../../../components/Scroller.svelte'
  import { formatScore } from '../../../format.ts'
  import { stepTo, type Selection } from '../selection.ts'

  interface Props {
    samples: Sample[]
    site: Site | null | undefined
    selection: Selection | undefined
    onselect: (selection: Selection) => void
  }

  const { samples, site, selection, onselect }: Props = $props()

  const FIGURES: Record<string, (sample: Sample) => string> = {
    Commits: (sample) => formatCount(sample.commits),
    'Agent-marked': ({ marks }) => formatPercent(marks ? markedShare(marks) : null),
    'Files scored': (sample) => formatCount(sample.files),
    'Partly parsed': (sample) => formatCount(sample.partlyParsed.files),
    Skipped: (sample) => formatCount(sumBy(sample.skipped, ({ files }) => files)),
    Lines: (sample) => formatCount(sample.lines),
    ΔLOC: (sample) => signed(sample.deltaLoc),
    ...Object.fromEntries(
      RATIO_IDS.map((id) => [METRIC_NAMES[id], (sample: Sample) => formatScore(id, sample[id])]),
    ),
  }
</script>

<Scroller label="Samples">
  <table class="small">
    <thead>
      <tr>
        <th class="number">#</th>
        <th>Date</th>
        <th>Commit</th>
        <th>Subject</th>
        {#each Object.keys(FIGURES) as name (name)}<th class="number">{name}</th>{/each}
        <th>Grade</th>
      </tr>
    </thead>
    <tbody>
      {#each samples.toReversed() as sample (sample.index)}
        <tr class={{ chosen: sample.index === selection?.to }}>
          <td class="number muted">{sample.index}</td>
          <th scope="row" class="nowrap">
            <button class="link" onclick={() => onselect(stepTo(sample.index))}>
              {whenOf(sample)}
            </button>
          </th>
          <td>
            {#if site}<a href={commitUrl(site, sample.commit)} target="_blank" rel="noreferrer">
                <code>{shortCommit(sample.commit)}</code>
              </a>{:else}<code>{shortCommit(sample.commit)}</code>{/if}
          </td>
          <td class="subject truncated" title={sample.subject}>
            {#if sample.isPartial}<span class="tag bad">partial</span>{/if}
            {sample.subject}
          </td>
          {#each Object.entries(FIGURES) as [name, figureOf] (name)}
            <td class="number">{figureOf(sample)}</td>
          {/each}
          <td><GradeBadge grade={sample.grade} size={21} /></td>
        </tr>
      {/each}
    </tbody>
  </table>
</Scroller>

<style>
  .subject {
    width: 100%;
    min-width: 180px;
    max-width: 0;
  }
</style>
