<!-- One function's CC and size across the samples. -->
<script lang="ts">
  import { CC_LIMIT } from '../../../../core/model/counts.ts'
  import { stateAt, type FunctionHistory } from '../../../../core/track/function-history.ts'
  import Sparkline from '../../../components/Sparkline.svelte'

  const { history, sampleCount }: { history: FunctionHistory; sampleCount: number } = $props()

  const states = $derived(
    Array.from({ length: sampleCount }, (_, position) => stateAt(history, position + 1)),
  )
  const known = $derived(states.filter((state) => state !== null))
</script>

{#each [['cc', 'CC'], ['size', 'Size']] as const as [figure, name] (figure)}
  {const story = $derived(
    `${name} over time: ${known[0]?.[figure]} at first, ${known.at(-1)?.[figure]} at last`,
  )}
  <span class={figure} role="img" aria-label={story} title={story}>
    <Sparkline
      values={states.map((state) => state?.[figure] ?? null)}
      leastSpan={CC_LIMIT}
      width={64}
      height={20}
    />{name}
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
  span :global(svg) {
    border-radius: 3px;
    background: var(--raised);
  }
  .cc {
    --series-0: var(--series-1);
  }
</style>
