<script lang="ts">
  import type { Preview } from '../../core/analysis/trajectory/preview.ts'
  import { plural } from '../../core/model/format.ts'
  import { RULERS } from '../../core/rulers/index.ts'
  import { METRIC_IDS, METRIC_NAMES } from '../../core/rulers/metrics/index.ts'
  import { formatScore } from '../format.ts'
  import MetricSparkline from './MetricSparkline.svelte'

  const { preview }: { preview: Preview } = $props()

  const { samples, ruler } = $derived(preview)
  let width = $state(0)
</script>

<section class="stack" aria-label="Provisional figures">
  <div class="thirds">
    {#each METRIC_IDS as metric (metric)}
      <figure bind:clientWidth={width}>
        <figcaption>
          {METRIC_NAMES[metric]}
          <strong class="headline-figure">{formatScore(metric, samples.at(-1)?.[metric] ?? null)}</strong>
        </figcaption>
        <MetricSparkline values={samples.map((sample) => sample[metric])} {metric} {width} height={72} />
      </figure>
    {/each}
  </div>
  <p class="muted small">Provisional: {plural(samples.length, 'sample')} so far, by {RULERS[ruler].name}.</p>
</section>

<style>
  section {
    --gap: 4px;
    grid-column: 1 / -1;
    margin-top: 10px;
  }
</style>
