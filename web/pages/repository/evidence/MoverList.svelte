<!-- One metric's change, as a sum that adds up. -->
<script lang="ts" generics="Mover">
  import type { Snippet } from 'svelte'
  import type { Breakdown } from '../../../../core/analysis/changes/movers.ts'
  import { sumBy } from '../../../../core/model/collections.ts'
  import { plural, signed } from '../../../../core/model/format.ts'
  import { RULERS } from '../../../../core/rulers/index.ts'
  import { isRatio, METRIC_NAMES, type MetricId } from '../../../../core/rulers/metrics/index.ts'
  import type { RulerId } from '../../../../core/select/settings.ts'
  import { CHANGE_NAMES, ERODING, formatScore, toneOf } from '../../../format.ts'
  import ShortList from './ShortList.svelte'

  interface Props {
    metric: MetricId
    ruler: RulerId
    breakdown: Breakdown<Mover>
    /** Of a ratio. */
    digits: number
    row: Snippet<[Mover]>
  }

  const { metric, ruler, breakdown, digits, row: describe }: Props = $props()

  const { metrics } = $derived(RULERS[ruler])
  const nothingMoved: Partial<Record<MetricId, string>> = $derived({
    erosion: ruler === 'paper' ? `No function ${ERODING.paper} changed.` : 'No tangled function changed.',
    loc: 'No file changed in length.',
  })

  const { before, after, movers, others, denominator } = $derived(breakdown)
  const format = (value: number | null): string => formatScore(metric, value, digits)
  const unit = $derived(isRatio(metric) ? metrics[metric].denominatorUnit : '')
  const inTests = $derived(denominator.inTests === 0 ? '' : `, ${signed(denominator.inTests)} in tests`)
</script>

<section aria-label="{METRIC_NAMES[metric]} movers">
  <div class="head row spread">
    <h3>
      {CHANGE_NAMES[metric]}
      <span class="muted">{format(before)} → {format(after)}</span>
    </h3>
    <strong class="number">{signed((after ?? 0) - (before ?? 0), format)}</strong>
  </div>
  <ShortList
    items={movers}
    empty={nothingMoved[metric] ?? `No file gained or lost ${metrics[metric].unit}.`}
    restNote={(rest) =>
      signed(
        sumBy(rest, ({ contribution }) => contribution),
        format,
      )}
  >
    {#snippet row(mover)}
      <div class="entry">
        <div class="breakable">{@render describe(mover)}</div>
        <span class={['number', isRatio(metric) && toneOf(mover.contribution)]}>
          {signed(mover.contribution, format)}
        </span>
      </div>
    {/snippet}
  </ShortList>
  <ul class="plain lined">
    {#if others.count > 0}
      <li class="entry">
        <span class="muted">{plural(others.count, 'smaller one')}</span>
        <span class="number">
          {signed(others.contribution, format)}
        </span>
      </li>
    {/if}
    {#if denominator.contribution !== 0}
      <li class="entry">
        <div>
          {denominator.change > 0 ? 'Dilution, not repair' : 'Less code to divide by'}
          <p class="muted small">
            {signed(denominator.change)}
            {unit} in all{inTests}
          </p>
        </div>
        <span class="number">{signed(denominator.contribution, format)}</span>
      </li>
    {/if}
  </ul>
</section>
