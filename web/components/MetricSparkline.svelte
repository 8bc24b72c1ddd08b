<script lang="ts">
  import { valueOf, type SamplePoint } from '../../core/analysis/trajectory/samples.ts'
  import type { Metric } from '../../core/rulers/references.ts'
  import Sparkline from './Sparkline.svelte'

  const { points, metric, width }: { points: SamplePoint[]; metric: Metric; width?: number } = $props()

  const LEAST_RATIO_SPAN = 0.08
  const LEAST_SHARE_OF_SIZE = 0.2
</script>

<Sparkline
  {width}
  values={points.map((point) => valueOf(point, metric))}
  leastSpan={metric === 'loc' ? LEAST_SHARE_OF_SIZE * (points.at(-1)?.size ?? 0) : LEAST_RATIO_SPAN}
/>
