<!-- One function's CC and size across the samples. -->
<script lang="ts">
  import { CC_LIMIT } from '../../../../core/model/counts.ts'
  import { stateAt, type FunctionHistory } from '../../../../core/track/function-history.ts'
  import { linePath } from '../../../charts/line-path.ts'

  const { history, sampleCount }: { history: FunctionHistory; sampleCount: number } = $props()

  const [WIDTH, HEIGHT] = [64, 20]

  const states = $derived(
    Array.from({ length: sampleCount }, (_, position) => stateAt(history, position + 1)),
  )
  const known = $derived(states.filter((state) => state !== null))

  function pathOf(figure: 'cc' | 'size'): string {
    const top = Math.max(CC_LIMIT, ...known.map((state) => state[figure]))
    return linePath(
      states.map((state, position) => ({
        x: 1 + (position / Math.max(sampleCount - 1, 1)) * (WIDTH - 2),
        y: state && HEIGHT - 1 - (state[figure] / top) * (HEIGHT - 2),
      })),
    )
  }
</script>

{#each [['cc', 'CC'], ['size', 'Size']] as const as [figure, name] (figure)}
  {const story = $derived(
    `${name} over time: ${known[0]?.[figure]} at first, ${known.at(-1)?.[figure]} at last`,
  )}
  <span class={figure} title={story}>
    <svg width={WIDTH} height={HEIGHT} role="img" aria-label={story}><path d={pathOf(figure)} /></svg>{name}
  </span>
{/each}

<style>
  span {
    display: inline-flex;
    align-items: end;
    gap: 3px;
    font-size: 10.5px;
    line-height: 1.2;
  }
  svg {
    border-radius: 3px;
    background: var(--raised);
    fill: none;
    stroke: var(--series-0);
    stroke-width: 1.6;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .cc svg {
    stroke: var(--series-1);
  }
</style>
