<!-- A trend's direction as an arrow, with its slope or its verdict in words. -->
<script lang="ts">
  import type { Direction, Trend } from '../../core/analysis/trajectory/trend.ts'
  import { formatSlope } from '../../core/model/format.ts'
  import { isRatio } from '../../core/rulers/metrics/index.ts'
  import Icon from './Icon.svelte'

  const {
    trend,
    inWords = false,
  }: { trend: Pick<Trend, 'metric' | 'slope' | 'verdict' | 'fewSamples'>; inWords?: boolean } = $props()

  const WORDS: Record<Direction, string> = {
    rising: 'Rising',
    falling: 'Falling',
    'no-trend': 'No trend',
    'too-few': 'Too few samples',
  }
  const TONES: Partial<Record<Direction, string>> = { rising: 'bad', falling: 'good' }

  const words = $derived(
    WORDS[trend.verdict] + (trend.fewSamples && trend.slope !== null ? ' (few samples)' : ''),
  )
  // Growing is neither good nor bad. Beside a chart the verdict judges, and a long fall must not look like good news now.
  const tone = $derived((isRatio(trend.metric) && !inWords ? TONES[trend.verdict] : undefined) ?? 'muted')
</script>

<span class={['mark', tone, { tag: inWords }]} title={words}>
  <Icon name={trend.verdict} size={13} />
  {#if inWords}Overall: {words.toLowerCase()}{:else}<span class="screen-reader-only">
      {words}, slope
    </span>{formatSlope(trend.slope)}{/if}
</span>

<style>
  .mark {
    position: relative;
    display: inline-flex;
    align-items: center;
    gap: 3px;
    vertical-align: middle;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
