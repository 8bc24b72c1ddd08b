<script lang="ts">
  import type { SamplePoint } from '../../core/analysis/trajectory/samples.ts'
  import { isRatio, type MetricId } from '../../core/rulers/metrics/index.ts'
  import Sparkline from './Sparkline.svelte'

  const { points, metric, width }: { points: SamplePoint[]; metric: MetricId; width?: number } = $props()

  const LEAST_RATIO_SPAN = 0.08
  const LEAST_SHARE_OF_SIZE = 0.2
</script>

<Sparkline
  {width}
  values={points.map((point) => point[metric])}
  leastSpan={isRatio(metric) ? LEAST_RATIO_SPAN : LEAST_SHARE_OF_SIZE * (points.at(-1)?.[metric] ?? 0)}
/>
