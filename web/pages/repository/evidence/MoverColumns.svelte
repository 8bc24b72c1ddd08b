<!-- Why each metric moved between two samples, or across one commit. Every mover leads to its code. -->
<script lang="ts">
  import type { Cause, FileMover, Movers } from '../../../../core/analysis/changes/movers.ts'
  import type { Excerpt } from '../../../../core/detectors/detector.ts'
  import { countBehind } from '../../../../core/model/counts.ts'
  import { formatCount, signed } from '../../../../core/model/format.ts'
  import { METRIC_IDS, METRICS } from '../../../../core/rulers/metrics/index.ts'
  import type { RulerId } from '../../../../core/select/settings.ts'
  import type { FunctionState } from '../../../../core/track/function-history.ts'
  import { codeHref, wholeFile } from '../source/excerpts.ts'
  import FunctionChart from './FunctionChart.svelte'
  import MoverList from './MoverList.svelte'

  interface Props {
    movers: Movers
    ruler: RulerId
    across: { from: number; to: number; sampleCount: number } | { commit: string }
  }

  const { movers, ruler, across }: Props = $props()

  const CAUSES_SHOWN = 3

  // The source view knows the two sides of a commit as 1 and 2.
  const { from, to, commit } = $derived(
    'commit' in across ? { from: 1, to: 2, ...across } : { ...across, commit: null },
  )
  const digits = $derived(commit ? 5 : 4)

  const excerptOf = (index: number, state: FunctionState | null): Excerpt[] =>
    state ? [{ index, ...state }] : []
  const pathOf = ({ before, after }: FileMover): string => (after ?? before)?.path ?? ''
  const wholeOf = (index: number, file: FileMover['after']): Excerpt[] =>
    file ? [wholeFile(index, file.path)] : []

  /** Both sides of a commit are worth a look. Between samples a file changes too much, so only its latest is shown. */
  function fileHref({ before, after }: FileMover): string {
    const sides = [...wholeOf(from, before), ...wholeOf(to, after)]
    return codeHref(commit ? sides : sides.slice(-1), commit)
  }

  function causeHref({ before, after }: FileMover, cause: Cause): string {
    const [index, file] = cause.after > 0 ? [to, after] : [from, before]
    return codeHref(
      cause.spans.map((span) => ({ index, path: file?.path ?? '', ...span })),
      commit,
    )
  }

  function change<Side>(before: Side | null, after: Side | null, figureOf: (side: Side) => string): string {
    if (before && after) return `${figureOf(before)} → ${figureOf(after)}`
    return after ? `new, ${figureOf(after)}` : `removed, was ${before ? figureOf(before) : ''}`
  }
</script>

<div class="thirds">
  <MoverList metric="erosion" {ruler} breakdown={movers.erosion} {digits}>
    {#snippet row({ before, after, history })}
      {const state = $derived(after ?? before)}
      <a class="link" href={codeHref([...excerptOf(from, before), ...excerptOf(to, after)], commit)}>
        {state?.name}
      </a>
      <p class="muted small">{state?.path}</p>
      <p class="muted small row">
        {change(before, after, ({ cc }) => `CC ${cc}`)}
        {#if 'sampleCount' in across}<FunctionChart {history} sampleCount={across.sampleCount} />{/if}
      </p>
    {/snippet}
  </MoverList>
  {#each METRIC_IDS.filter((id) => id !== 'erosion') as metric (metric)}
    {const { numerator, unit } = $derived(METRICS[metric])}
    <MoverList {metric} {ruler} breakdown={movers[metric]} {digits}>
      {#snippet row(mover)}
        <a class="link" href={fileHref(mover)}>{pathOf(mover)}</a>
        <p class="muted small">
          {change(mover.before, mover.after, ({ counts }) => formatCount(counts[countBehind(numerator)]))}
          {unit}
        </p>
        {#snippet causes(some: Cause[])}
          {#each some as cause (cause)}
            <p class="small">
              <a class="link" href={causeHref(mover, cause)}>
                {cause.rule ??
                  `${ruler === 'paper' ? 'clone group' : 'copy'} at line ${cause.spans[0]?.startLine}`}
              </a>
              <span class="muted">
                {cause.before === cause.after
                  ? 'changed in length'
                  : signed(cause.after - cause.before)}{cause.rule && !cause.advice ? ', counted only' : ''}
              </span>
            </p>
          {/each}
        {/snippet}
        {@render causes(mover.causes.slice(0, CAUSES_SHOWN))}
        {#if mover.causes.length > CAUSES_SHOWN}
          <details>
            <summary class="muted small">{mover.causes.length - CAUSES_SHOWN} more</summary>
            {@render causes(mover.causes.slice(CAUSES_SHOWN))}
          </details>
        {/if}
      {/snippet}
    </MoverList>
  {/each}
</div>
