<!-- One metric's change, as a sum that adds up. -->
<script lang="ts" generics="Mover">
  import type { Snippet } from 'svelte'
  import type { Breakdown } from '../../../../core/changes/movers.ts'
  import { sumBy } from '../../../../core/collections.ts'
  import { formatCount, formatRatio, signed } from '../../../../core/format.ts'
  import { METRIC_NAMES, type Metric } from '../../../../core/trajectory/references.ts'
  import ShortList from './ShortList.svelte'

  interface Props {
    metric: Metric
    breakdown: Breakdown<Mover>
    /** Of a ratio. */
    digits: number
    row: Snippet<[Mover]>
  }

  const { metric, breakdown, digits, row: describe }: Props = $props()

  const EMPTY = {
    erosion: 'No function above CC 10 changed.',
    verbosity: 'No file gained or lost flagged lines.',
    loc: 'No file changed in length.',
  }

  const { before, after, movers, others, denominator } = $derived(breakdown)
  const format = (value: number | null): string =>
    metric === 'loc' ? formatCount(value) : formatRatio(value, digits)
  const toneOf = (contribution: number): string => (metric === 'loc' ? '' : contribution > 0 ? 'bad' : 'good')

  const denominatorStory = $derived.by(() => {
    const unit = metric === 'erosion' ? 'mass' : 'lines'
    const figures = `${signed(denominator.change)} ${unit} in all${denominator.inTests === 0 ? '' : `, ${signed(denominator.inTests)} in tests`}`
    return denominator.change > 0 ? ['Dilution, not repair', figures] : ['Less code to divide by', figures]
  })
</script>

<section aria-label="{METRIC_NAMES[metric]} movers">
  <div class="head row spread">
    <h3>
      {metric === 'loc' ? 'ΔLOC' : METRIC_NAMES[metric]}
      <span class="muted">{format(before)} → {format(after)}</span>
    </h3>
    <strong class="number">{signed((after ?? 0) - (before ?? 0), format)}</strong>
  </div>
  <ShortList
    items={movers}
    empty={EMPTY[metric]}
    restNote={(rest) =>
      signed(
        sumBy(rest, ({ contribution }) => contribution),
        format,
      )}
  >
    {#snippet row(mover)}
      <div class="entry">
        <div class="breakable">{@render describe(mover)}</div>
        <span class={['number', toneOf(mover.contribution)]}>{signed(mover.contribution, format)}</span>
      </div>
    {/snippet}
  </ShortList>
  <ul class="plain lined">
    {#if others.count > 0}
      <li class="entry">
        <span class="muted">{formatCount(others.count)} smaller ones</span><span class="number">
          {signed(others.contribution, format)}
        </span>
      </li>
    {/if}
    {#if denominator.contribution !== 0}
      <li class="entry">
        <div>
          {denominatorStory[0]}
          <p class="muted small">{denominatorStory[1]}</p>
        </div>
        <span class="number">{signed(denominator.contribution, format)}</span>
      </li>
    {/if}
  </ul>
</section>

<style>
  .head {
    padding-bottom: 8px;
  }
  h3 span {
    margin-left: 4px;
    font-weight: 400;
  }
</style>
