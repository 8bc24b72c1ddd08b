<!-- Several scans side by side. The dashboard and the exported report share it. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import { referenceFor } from '../../../core/analysis/panels/reference.ts'
  import { isRatio, METRIC_IDS, METRIC_NAMES } from '../../../core/rulers/metrics/index.ts'
  import type { ComparisonPage } from '../../../server/app/comparison-page.ts'
  import { COMPARED_AXES, X_AXES, Y_AXES } from '../../charts/axes.ts'
  import { titleOf } from '../../charts/compared-series.ts'
  import { mapFigure } from '../../charts/map-figure.ts'
  import { overlayFigure } from '../../charts/overlay-figure.ts'
  import { SERIES_COUNT } from '../../charts/palette.ts'
  import Plot from '../../charts/Plot.svelte'
  import { slopeFigure, slopeFigureHeight } from '../../charts/slope-figure.ts'
  import SmallMultiples from '../../charts/SmallMultiples.svelte'
  import AgainstChoice from '../../components/AgainstChoice.svelte'
  import Notice from '../../components/Notice.svelte'
  import Segmented from '../../components/Segmented.svelte'
  import Arrivals from './Arrivals.svelte'
  import ComparisonTable from './ComparisonTable.svelte'
  import Groups from './Groups.svelte'
  import Percentiles from './Percentiles.svelte'
  import TopAlerts from './TopAlerts.svelte'
  import type { CompareView } from './view.ts'

  interface Props {
    comparison: ComparisonPage
    view: CompareView
    onchange: (changes: Partial<CompareView>) => void
    /** Asks for the verdicts that were left out. */
    onmore?: () => void
    children?: Snippet
  }

  const { comparison, view, onchange, onmore, children }: Props = $props()

  const IN_TABLE = 'The table has its figures.'

  const { scans, ruler, verdicts, reasons, headline, caption, differences, panelWarnings } =
    $derived(comparison)
  const { y, metric: multipleMetric, sort } = $derived(view)
  // The review ruler's means are its panel's, so it has nothing to choose between.
  const against = $derived(ruler === 'paper' ? view.against : undefined)
  const reference = $derived(
    against
      ? referenceFor(
          against,
          scans.map(({ panel }) => panel),
        )
      : comparison.reference,
  )
  const hasArrivals = $derived(scans.some(({ arrival }) => arrival))
  const axes: Partial<typeof COMPARED_AXES> = $derived.by(() => {
    if (!comparison.hasDates) return { progress: X_AXES.progress }
    return hasArrivals ? COMPARED_AXES : X_AXES
  })
  const x = $derived(view.x in axes ? view.x : 'progress')
</script>

<p class="card padded headline breakable">{headline}</p>
{#each differences as difference (difference.message)}<Notice {...difference} />{/each}
{#if comparison.study.groups.length > 1}<Groups {comparison} />{/if}

<section class="card padded stack">
  <div class="row spread">
    <h2>Trajectories</h2>
    <div class="row">
      {@render children?.()}
      {#if scans.length > SERIES_COUNT}
        <Segmented
          label="Metric"
          options={METRIC_NAMES}
          value={multipleMetric}
          onchange={(metric) => onchange({ metric })}
        />
      {/if}
      <Segmented label="Align by" options={axes} value={x} onchange={(chosen) => onchange({ x: chosen })} />
      <Segmented label="Show" options={Y_AXES} value={y} onchange={(chosen) => onchange({ y: chosen })} />
      {#if against}<AgainstChoice {against} onchange={(chosen) => onchange({ against: chosen })} />{/if}
    </div>
  </div>
  {#each against === 'panel' ? panelWarnings : [] as warning (warning.message)}<Notice {...warning} />{/each}
  {#if scans.length > SERIES_COUNT}
    <SmallMultiples {scans} metric={multipleMetric} {x} {y} {reference} {caption} />
  {:else}
    <div class="thirds">
      {#each METRIC_IDS as metric (metric)}
        {const alignment = $derived({ scans, metric, x, y, reference })}
        <figure>
          <h3>{titleOf(alignment)}</h3>
          <Plot
            title="{titleOf(alignment)} compared"
            {caption}
            description={IN_TABLE}
            height={280}
            figure={(palette) => overlayFigure(alignment, palette)}
          />
        </figure>
      {/each}
    </div>
  {/if}
  {#if x === 'agents'}<Arrivals {scans} />{/if}
</section>

<section class="card padded stack">
  <div>
    <h2>Slopes</h2>
    <p class="muted small">
      The fitted change across each trajectory, with its 95% interval. {reference.caveat}
    </p>
  </div>
  <div class="thirds">
    {#each METRIC_IDS as metric (metric)}
      <figure>
        <h3>{METRIC_NAMES[metric]}{isRatio(metric) ? '' : ', in multiples of the median size'}</h3>
        <Plot
          title="{METRIC_NAMES[metric]} slopes{isRatio(metric) ? '' : ', in multiples of the median size'}"
          {caption}
          description={IN_TABLE}
          height={slopeFigureHeight(scans.length)}
          figure={(palette) => slopeFigure(scans, metric, reference, palette)}
        />
      </figure>
    {/each}
  </div>
</section>

{#if against !== 'published'}<Percentiles {scans} {ruler} />{/if}

<div class="columns">
  <section class="card padded">
    <h2>Where each is heading</h2>
    <p class="muted small">Each arrow runs from the first sample with a code base to the last.</p>
    <Plot
      title="Verbosity by erosion"
      {caption}
      description={IN_TABLE}
      height={480}
      figure={(palette) => mapFigure(scans, reference, palette)}
    />
  </section>
  <TopAlerts {verdicts} scanCount={scans.length} {onmore} />
</div>

<section class="card padded" aria-label="Table">
  <ComparisonTable {scans} {reasons} {sort} onsort={(chosen) => onchange({ sort: chosen })} />
</section>

<style>
  .columns {
    --columns: minmax(0, 3fr) minmax(0, 2fr);
    gap: 16px;
  }
  h3 {
    margin-bottom: 6px;
  }
</style>
