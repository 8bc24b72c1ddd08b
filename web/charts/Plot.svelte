<!-- A chart with its legend and its PNG download. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import { takeTurn } from '../turns.ts'
  import { drawFigure, type Figure, type FigureChart } from './figure.ts'
  import Legend from './Legend.svelte'
  import { currentPalette, type Palette } from './palette.ts'
  import { downloadFigure } from './png.ts'

  interface Props {
    title: string
    /** Stands under the title in the download. */
    caption: string
    /** What the picture shows, for those who cannot see it. */
    description: string
    height: number
    figure: (palette: Palette) => Figure
    /** Drawn over the chart, and told when its layout changes. */
    overlay?: Snippet<[FigureChart]>
  }

  const { title, caption, description, height, figure, overlay }: Props = $props()

  const palette = $derived(currentPalette())
  const drawn = $derived(figure(palette))
  let laidOut = $state.raw<{ chart: FigureChart }>()

  function draw(canvas: HTMLCanvasElement): () => void {
    const watchLayout = {
      id: 'watch-layout',
      afterUpdate: (chart: unknown) => void (laidOut = { chart: chart as FigureChart }),
    }
    const chart = drawFigure(canvas, { ...drawn, plugins: [...(drawn.plugins ?? []), watchLayout] }, palette)
    // A canvas cannot be read, so scripts and tests find what it shows here.
    Object.assign(canvas, { chart })
    return () => chart.destroy()
  }
</script>

<div class="frame" style:height="{height}px">
  {#await takeTurn() then}
    <!-- svelte-ignore a11y_no_interactive_element_to_noninteractive_role -->
    <canvas role="img" aria-label="{title}. {description}" {@attach draw}></canvas>
  {/await}
  {#key laidOut}
    {#if laidOut}{@render overlay?.(laidOut.chart)}{/if}
  {/key}
</div>
<Legend
  entries={drawn.legend}
  {title}
  ondownload={() => downloadFigure({ title, caption }, figure(palette), palette, height)}
/>

<style>
  .frame {
    position: relative;
    min-width: 0;
  }
</style>
