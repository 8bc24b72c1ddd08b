<script lang="ts">
  import type { Sample } from '../../../../core/analysis/trajectory/samples.ts'
  import { formatRatio, plural, shortCommit, whenOf } from '../../../../core/model/format.ts'
  import { isRatio, METRIC_IDS, type MetricId } from '../../../../core/rulers/metrics/index.ts'
  import type { Reference } from '../../../../core/rulers/reference.ts'
  import { MARKS_CAVEAT } from '../../../../core/text/agents.ts'
  import type { ShownAlert } from '../../../../core/text/alerts.ts'
  import type { ShownTrajectory } from '../../../../core/text/trajectory.ts'
  import { X_AXES } from '../../../charts/axes.ts'
  import type { FigureChart } from '../../../charts/figure.ts'
  import { marksFigure } from '../../../charts/marks-figure.ts'
  import Plot from '../../../charts/Plot.svelte'
  import { trajectoryFigure } from '../../../charts/trajectory-figures.ts'
  import AgainstChoice from '../../../components/AgainstChoice.svelte'
  import Segmented from '../../../components/Segmented.svelte'
  import { CHANGE_NAMES } from '../../../format.ts'
  import { isBrowserShortcut } from '../../../shortcuts.ts'
  import { stepTo, widened, type Selection } from '../selection.ts'
  import type { ChartView } from './chart-view.ts'
  import ChartCursor from './ChartCursor.svelte'
  import MarksCaption from './MarksCaption.svelte'
  import MetricCaption from './MetricCaption.svelte'
  import TrendTable from './TrendTable.svelte'

  interface Props {
    name: string
    trajectory: ShownTrajectory
    /** What a downloaded picture says that it shows. */
    caption: string
    view: ChartView
    onview: (view: ChartView) => void
    /** The alerts that are in view beside the charts. */
    marked: ShownAlert[]
    reference: Reference
    selection: Selection | undefined
    onselect: (selection: Selection | undefined) => void
    /** A choice that is meant to be looked into: a click, a drag or Enter. */
    onpick?: (selection: Selection) => void
  }

  const {
    name,
    caption,
    trajectory,
    view,
    onview,
    marked,
    reference,
    selection,
    onselect,
    onpick = onselect,
  }: Props = $props()

  const { samples, trends, agents } = $derived(trajectory)
  const hasCommits = $derived(Boolean(samples[0]?.commit))
  const { details } = $derived(view)
  const axis = $derived(hasCommits ? view.x : 'progress')
  const drawing = $derived({ trajectory, axis, reference, details, marked })
  let hovered = $state<number>()
  let anchor = $state<number>()
  let dragged = $state.raw<Selection>()
  // A shorter trajectory can take this one's place while the pointer rests on a sample that it lacks.
  const sampleAt = (index: number | undefined): Sample | undefined =>
    samples.find((sample) => sample.index === index)
  /** The sample whose figures are shown: under the pointer, else the chosen one, else the last. */
  const shown = $derived(sampleAt(hovered) ?? sampleAt(selection?.to) ?? samples.at(-1))

  function moveByKey(event: KeyboardEvent): void {
    if (isBrowserShortcut(event)) return
    const at = selection?.to ?? samples.length + 1
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 1, End: samples.length }[event.key]
    if (event.key === 'Escape') onselect(undefined)
    if (event.key === 'Enter') onpick(selection ?? stepTo(samples.length))
    if (target === undefined) return
    event.preventDefault()
    hovered = undefined
    const to = Math.min(Math.max(target, 1), samples.length)
    onselect(
      event.shiftKey ? widened(selection ?? stepTo(samples.length), event.key, samples.length) : stepTo(to),
    )
  }
</script>

{#snippet cursor(chart: FigureChart, metric: MetricId | null)}
  <ChartCursor
    {chart}
    {samples}
    {axis}
    {metric}
    {selection}
    onselect={onpick}
    bind:hovered
    bind:anchor
    bind:dragged
  />
{/snippet}

<section class="card" aria-label="Charts">
  {#if shown}
    {const description = $derived(
      `Sample ${shown.index} of ${samples.length}, ${whenOf(shown)}, verbosity ${formatRatio(shown.verbosity, 3)}, erosion ${formatRatio(shown.erosion, 3)}, ${plural(shown.lines, 'line')}`,
    )}
    <div class="head row">
      <div
        class="readout bar small"
        role="slider"
        tabindex="0"
        aria-label="Sample"
        aria-valuemin="1"
        aria-valuemax={samples.length}
        aria-valuenow={shown.index}
        aria-valuetext={description}
        onkeydown={moveByKey}
      >
        <strong class="nowrap">Sample {shown.index} of {samples.length}</strong>
        <span class="nowrap">{whenOf(shown)}</span>
        <code>{shortCommit(shown.commit)}</code>
        {#if shown.isPartial}<span class="tag bad">partial</span>{/if}
        <span class="subject truncated muted">{shown.commit && shown.subject}</span>
        <span class="keys muted nowrap"><kbd>←</kbd> <kbd>→</kbd></span>
      </div>
      {#if trajectory.ruler === 'paper'}
        <AgainstChoice
          against={view.against}
          onchange={(against) => onview({ ...view, against })}
          isCompact
        />
      {/if}
      {#if hasCommits}<Segmented
          label="X axis"
          options={X_AXES}
          value={axis}
          onchange={(x) => onview({ ...view, x })}
          isCompact
        />{/if}
      <label class="check muted small">
        <input
          type="checkbox"
          checked={details}
          onchange={() => onview({ ...view, details: !details })}
        />Details
      </label>
    </div>
    {#each METRIC_IDS as metric (metric)}
      <figure class="padded">
        <figcaption class="row spread">
          <MetricCaption trend={trends[metric]} sample={shown} ruler={trajectory.ruler} />
          <TrendTable trend={trends[metric]} {reference} {details} />
        </figcaption>
        <Plot
          title="{CHANGE_NAMES[metric]} of {name}"
          description="The table of samples has its figures."
          height={isRatio(metric) ? 160 : 130}
          figure={(palette) => trajectoryFigure(metric, { ...drawing, palette })}
          {caption}
        >
          {#snippet overlay(chart)}{@render cursor(chart, metric)}{/snippet}
        </Plot>
      </figure>
    {/each}
    {#if agents.marked > 0 && (details || agents.arrival)}
      <figure class="padded">
        <figcaption class="row spread"><MarksCaption {agents} sample={shown} /></figcaption>
        <Plot
          title="Agent-marked commits of {name}"
          description="Each segment's share. The table of samples has its figures."
          height={100}
          figure={(palette) => marksFigure({ ...drawing, palette })}
          {caption}
        >
          {#snippet overlay(chart)}{@render cursor(chart, null)}{/snippet}
        </Plot>
      </figure>
    {/if}
    <div class="caveat padded muted small">
      {#if (details && hasCommits) || agents.arrival}<p>
          {agents.marked > 0 ? '' : 'No commit here is agent-marked.'}
          {MARKS_CAVEAT}
        </p>{/if}
      <p>{reference.caveat}</p>
    </div>
  {/if}
</section>

<style>
  .head {
    gap: 4px 12px;
    padding: 4px clamp(12px, 2vw, 20px);
  }
  .readout {
    flex: 1 1 300px;
    gap: 10px;
    min-width: 0;
    min-height: 28px;
    font-variant-numeric: tabular-nums;
  }
  .subject {
    flex: 1;
  }
  figure,
  .caveat {
    padding-block: 8px 4px;
    border-top: 1px solid var(--border);
  }
  .caveat {
    padding-bottom: 12px;
  }
  figcaption {
    align-items: start;
    margin-bottom: 4px;
  }
  @media (max-width: 700px) {
    .keys {
      display: none;
    }
  }
</style>
