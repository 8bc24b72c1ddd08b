<script lang="ts">
  import { isRatio, type MetricId } from '../../core/rulers/metrics/index.ts'
  import Sparkline from './Sparkline.svelte'

  interface Props {
    values: (number | null)[]
    metric: MetricId
    width?: number
    height?: number
  }

  const { values, metric, ...size }: Props = $props()

  const LEAST_RATIO_SPAN = 0.08
  const LEAST_SHARE_OF_SIZE = 0.2
</script>

<Sparkline
  {...size}
  {values}
  leastSpan={isRatio(metric) ? LEAST_RATIO_SPAN : LEAST_SHARE_OF_SIZE * (values.at(-1) ?? 0)}
/>
