<script lang="ts">
  import type { Difference, GroupFigure } from '../../../core/analysis/groups/study.ts'
  import { groupBy } from '../../../core/model/collections.ts'
  import { formatCount, formatPercent, formatRatio, signed } from '../../../core/model/format.ts'
  import { METRIC_NAMES, RATIO_IDS } from '../../../core/rulers/metrics/index.ts'
  import { formatP, TOO_FEW_TO_TEST } from '../../../core/text/study.ts'
  import type { ComparisonPage } from '../../../server/app/comparison-page.ts'
  import { groupFigure } from '../../charts/group-figure.ts'
  import Plot from '../../charts/Plot.svelte'
  import CopyButton from '../../components/CopyButton.svelte'
  import FigureTable from '../../components/FigureTable.svelte'

  const { comparison }: { comparison: ComparisonPage } = $props()

  const { study, methods, caption } = $derived(comparison)
  let showsAll = $state(false)
  const isShown = ({ figure }: { figure: string }): boolean =>
    showsAll || RATIO_IDS.some((id) => figure === id || figure === `${id}_slope`)
  const nameOf = (figure: string): string => figure.replace('_', ' ').replace('loc', 'size')

  function groupRow({ group, figure, n, mean, sd, median, rose }: GroupFigure): string[] {
    const format = (value: number | null): string =>
      figure === 'loc' ? formatCount(value) : formatRatio(value, 3).replace('-', '−')
    return [
      `${nameOf(figure)}, ${group}`,
      formatCount(n),
      ...[mean, sd, median].map(format),
      formatPercent(rose),
    ]
  }

  const formatDelta = (value: number | null): string => signed(value, formatRatio)
  const differenceRow = ({ figure, p, delta, low, high }: Difference): string[] =>
    p === null
      ? [nameOf(figure), 'too few', '–', '–']
      : [nameOf(figure), formatP(p), formatDelta(delta), `${formatDelta(low)} to ${formatDelta(high)}`]
</script>

<section class="card padded stack" aria-label="Groups">
  <div class="row spread">
    <h2>Groups</h2>
    <label class="check muted small">
      <input type="checkbox" bind:checked={showsAll} />Size and growth too
    </label>
  </div>
  <div class="columns">
    {#each RATIO_IDS as id (id)}
      <figure>
        <h3>Median {METRIC_NAMES[id].toLowerCase()}</h3>
        <Plot
          title="Median {METRIC_NAMES[id].toLowerCase()} of each group"
          {caption}
          description="The table of groups has its figures."
          height={220}
          figure={(palette) => groupFigure(study, id, palette)}
        />
      </figure>
    {/each}
    <FigureTable
      label="Figures of each group"
      class="small"
      titles={['Figure and group', 'n', 'Mean', 'SD', 'Median', 'Rose']}
      rows={[...groupBy(study.figures.filter(isShown), ({ figure }) => figure).values()].flat().map(groupRow)}
    />
    <div class="stack">
      {#each groupBy(study.differences.filter(isShown), ({ group, other }) => `${group} against ${other}`) as [pair, differences] (pair)}
        <FigureTable
          label={pair}
          class="small"
          titles={[pair, 'p', 'Cliff’s delta', '95% interval']}
          rows={differences.map(differenceRow)}
        />
      {/each}
      <p class="muted small">
        p is Mann–Whitney’s, two-sided. Delta runs from −1 to +1, and is above 0 where the first group lies
        higher.
        {study.differences.filter(isShown).some(({ p }) => p === null) ? TOO_FEW_TO_TEST : ''}
      </p>
    </div>
  </div>
  <details class="small">
    <summary class="muted">Methods</summary>
    <p>{methods}</p>
    <CopyButton label="Copy paragraph" title="For a paper’s methods section" textOf={() => methods} />
  </details>
</section>

<style>
  .columns {
    --columns: repeat(2, minmax(0, 1fr));
  }
</style>
