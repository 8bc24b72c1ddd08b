<!-- A metric's trend, and its figure at one sample. -->
<script lang="ts">
  import type { Sample } from '../../../../core/analysis/trajectory/samples.ts'
  import type { Trend } from '../../../../core/analysis/trajectory/trend.ts'
  import { formatCount, formatRatio, plural, signed } from '../../../../core/model/format.ts'
  import { isRatio, METRICS, type MetricId } from '../../../../core/rulers/metrics/index.ts'
  import type { RulerId } from '../../../../core/select/settings.ts'
  import TrendMark from '../../../components/TrendMark.svelte'
  import { CHANGE_NAMES, ERODING, MASS_MEANING } from '../../../format.ts'

  const { trend, sample, ruler }: { trend: Trend; sample: Sample; ruler: RulerId } = $props()

  const meanings: Partial<Record<MetricId, string>> = $derived({
    verbosity: 'The share of lines that are copied or that a rule flags.',
    erosion: `The share of all mass that lies in functions that are ${ERODING[ruler]}. ${MASS_MEANING}`,
    loc: 'The lines gained or lost since the sample before.',
  })

  const { metric } = $derived(trend)
  const inCommits = $derived(sample.commits === null ? '' : `, in ${plural(sample.commits, 'commit')}`)
  const { numerator, unit, delta } = $derived(METRICS[metric])
  const notes: Partial<Record<MetricId, string>> = $derived({
    verbosity: `${plural(sample.flaggedLines, 'line')} flagged`,
    erosion: `${plural(sample.highCcFunctions, 'function')} ${ERODING[ruler]}`,
    loc: `of ${plural(sample.size, 'line')}${inCommits}`,
  })
</script>

<!-- Its text follows the pointer, and must not wrap and move the chart from under it. -->
<div class="bar">
  <h2 title={meanings[metric]}>{CHANGE_NAMES[metric]}</h2>
  <strong class="headline-figure">
    {isRatio(metric) ? formatRatio(sample[metric], 3) : signed(sample[delta])}
  </strong>
  <span class="muted small truncated">{notes[metric] ?? `${formatCount(sample[numerator])} ${unit}`}</span>
  <TrendMark {trend} inWords />
</div>

<style>
  div {
    flex: 1 1 340px;
    align-items: baseline;
    min-width: 0;
  }
  @media (width < 520px) {
    div {
      flex-wrap: wrap;
      row-gap: 2px;
    }
    span {
      flex: 1 1 40%;
    }
  }
</style>
