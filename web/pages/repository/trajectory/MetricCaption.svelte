<!-- A metric's trend, and its figure at one sample. -->
<script lang="ts">
  import type { Sample } from '../../../../core/analysis/trajectory/samples.ts'
  import type { Trend } from '../../../../core/analysis/trajectory/trend.ts'
  import { formatCount, formatRatio, plural, signed } from '../../../../core/model/format.ts'
  import { isRatio, METRICS, type MetricId } from '../../../../core/rulers/metrics/index.ts'
  import type { RulerId } from '../../../../core/select/settings.ts'
  import TrendMark from '../../../components/TrendMark.svelte'
  import { CHANGE_NAMES, ERODING } from '../../../format.ts'

  const { trend, sample, ruler }: { trend: Trend; sample: Sample; ruler: RulerId } = $props()

  const { metric } = $derived(trend)
  const inCommits = $derived(sample.commits === null ? '' : `, in ${plural(sample.commits, 'commit')}`)
  const { numerator, unit, delta } = $derived(METRICS[metric])
  const notes: Partial<Record<MetricId, string>> = $derived({
    verbosity: `${plural(sample.flaggedLines, 'line')} flagged`,
    erosion: `${plural(sample.highCcFunctions, 'function')} ${ERODING[ruler]}`,
    loc: `of ${plural(sample.size, 'line')}${inCommits}`,
  })
</script>

<div>
  <div class="row">
    <h2>{CHANGE_NAMES[metric]}</h2>
    <TrendMark {trend} inWords />
  </div>
  <p>
    <strong class="headline-figure">
      {isRatio(metric) ? formatRatio(sample[metric], 3) : signed(sample[delta])}
    </strong>
    <span class="muted small">{notes[metric] ?? `${formatCount(sample[numerator])} ${unit}`}</span>
  </p>
</div>
