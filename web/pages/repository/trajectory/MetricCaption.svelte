<!-- A metric's trend, and its figure at one sample. -->
<script lang="ts">
  import type { Sample } from '../../../../core/analysis/trajectory/samples.ts'
  import type { Trend } from '../../../../core/analysis/trajectory/trend.ts'
  import { CC_LIMIT } from '../../../../core/model/counts.ts'
  import { formatRatio, plural, signed } from '../../../../core/model/format.ts'
  import TrendMark from '../../../components/TrendMark.svelte'
  import { CHANGE_NAMES } from '../../../format.ts'

  const { trend, sample }: { trend: Trend; sample: Sample } = $props()

  const { metric } = $derived(trend)
  const inCommits = $derived(sample.commits === null ? '' : `, in ${plural(sample.commits, 'commit')}`)
  const notes = $derived({
    verbosity: `${plural(sample.flaggedLines, 'line')} flagged`,
    erosion: `${plural(sample.highCcFunctions, 'function')} above CC ${CC_LIMIT}`,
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
      {metric === 'loc' ? signed(sample.deltaLoc) : formatRatio(sample[metric], 3)}
    </strong>
    <span class="muted small">{notes[metric]}</span>
  </p>
</div>
