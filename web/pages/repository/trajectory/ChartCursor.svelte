<!-- Lies over one chart: shows the hovered sample and the selection, and turns a click or a drag into a new one. -->
<script lang="ts">
  import type { Sample } from '../../../../core/analysis/trajectory/samples.ts'
  import { maxBy } from '../../../../core/model/collections.ts'
  import type { MetricId } from '../../../../core/rulers/metrics/index.ts'
  import { xOf, type XAxis } from '../../../charts/axes.ts'
  import type { FigureChart } from '../../../charts/figure.ts'
  import { stepTo, type Selection } from '../selection.ts'

  interface Props {
    chart: FigureChart
    samples: Sample[]
    axis: XAxis
    /** The line on which the sample is ringed, if the chart has one. */
    metric: MetricId | null
    selection: Selection | undefined
    onselect: (selection: Selection) => void
    hovered: number | undefined
    /** Where the pointer went down. It is kept outside, so that a redraw does not end a drag. */
    anchor: number | undefined
    dragged: Selection | undefined
  }

  let {
    chart,
    samples,
    axis,
    metric,
    selection,
    onselect,
    hovered = $bindable(),
    anchor = $bindable(),
    dragged = $bindable(),
  }: Props = $props()

  const { top, height } = $derived(chart.chartArea)
  const pixels = $derived(samples.map((sample) => chart.scales.x?.getPixelForValue(xOf(sample, axis)) ?? 0))
  const pixelOf = (index: number): number => pixels[index - 1] ?? 0
  const span = $derived(dragged ?? selection)
  const marked = $derived(samples[(hovered ?? selection?.to ?? 0) - 1])

  function track({ clientX }: PointerEvent): number {
    const x = clientX - chart.canvas.getBoundingClientRect().left
    const index = maxBy(samples, (sample) => -Math.abs(pixelOf(sample.index) - x))?.index ?? 1
    hovered = index
    dragged =
      anchor === undefined || anchor === index
        ? undefined
        : { from: Math.min(anchor, index), to: Math.max(anchor, index) }
    return index
  }

  function press(event: PointerEvent & { currentTarget: Element }): void {
    if (event.button !== 0) return
    event.currentTarget.setPointerCapture(event.pointerId)
    anchor = track(event)
  }

  function release(): void {
    if (anchor !== undefined) onselect(dragged ?? stepTo(anchor))
    anchor = dragged = undefined
  }

  function leave(): void {
    anchor = dragged = hovered = undefined
  }
</script>

<!-- The slider above the charts does the same by keyboard. -->
<svg
  aria-hidden="true"
  onpointermove={track}
  onpointerdown={press}
  onpointerup={release}
  onpointerleave={leave}
  onpointercancel={leave}
>
  {#if span}
    <rect x={pixelOf(span.from)} y={top} width={pixelOf(span.to) - pixelOf(span.from)} {height} />
  {/if}
  {#if marked}
    {const value = $derived(metric && marked[metric])}
    <path d="M{pixelOf(marked.index)} {top}v{height}" />
    {#if value !== null}
      <circle
        cx={pixelOf(marked.index)}
        cy={(chart.scales.total ?? chart.scales.y)?.getPixelForValue(value)}
        r="4"
      />
    {/if}
  {/if}
</svg>

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    cursor: crosshair;
    touch-action: pan-y;
    user-select: none;
  }
  rect {
    fill: var(--accent);
    opacity: 0.13;
  }
  path {
    stroke: var(--muted);
  }
  circle {
    fill: var(--surface);
    stroke: var(--accent);
    stroke-width: 2;
  }
</style>
