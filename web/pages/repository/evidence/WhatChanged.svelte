<script lang="ts">
  import type { Excerpt } from '../../../../core/changes/alert.ts'
  import type { FunctionState } from '../../../../core/changes/function-history.ts'
  import type { Cause, FileMover } from '../../../../core/changes/movers.ts'
  import { formatCount, plural, signed } from '../../../../core/format.ts'
  import Loaded from '../../../components/Loaded.svelte'
  import Notice from '../../../components/Notice.svelte'
  import { answer, api } from '../../../state/api.ts'
  import { Resource } from '../../../state/resource.svelte.ts'
  import { about, codeHref, wholeFile, type ScanPage } from '../scan-page.ts'
  import FunctionChart from './FunctionChart.svelte'
  import MoverList from './MoverList.svelte'

  const { page, from, to }: { page: ScanPage; from: number; to: number } = $props()

  const CAUSES_SHOWN = 3

  const movers = new Resource(() =>
    answer(api.scans[':id'].movers.$get(about(page, { from: String(from), to: String(to) }))),
  )
  const jumps = $derived(page.trajectory.scopeJumps.filter(({ index }) => index > from && index <= to))

  const excerptOf = (index: number, state: FunctionState | null): Excerpt[] =>
    state ? [{ index, ...state }] : []
  const pathOf = ({ before, after }: FileMover): string => (after ?? before)?.path ?? ''
  const fileHref = (mover: FileMover): string => codeHref([wholeFile(mover.after ? to : from, pathOf(mover))])

  function causeHref({ before, after }: FileMover, cause: Cause): string {
    const [index, file] = cause.after > 0 ? [to, after] : [from, before]
    return codeHref(cause.spans.map((span) => ({ index, path: file?.path ?? '', ...span })))
  }

  function change<Side>(before: Side | null, after: Side | null, figureOf: (side: Side) => string): string {
    if (before && after) return `${figureOf(before)} → ${figureOf(after)}`
    return after ? `new, ${figureOf(after)}` : `removed, was ${before ? figureOf(before) : ''}`
  }
</script>

{#if from === to}
  <p class="muted">
    {to === 1
      ? 'The first sample is the baseline: nothing came before it. Its problems are in the review queue.'
      : 'Choose two different samples.'}
  </p>
{:else}
  {#each jumps as jump (jump)}
    <Notice
      message="The scope jumped at sample {jump.index}: {jump.path} {jump.lines > 0
        ? 'came'
        : 'went'}, with {plural(Math.abs(jump.lines), 'line')}."
      hint="The ratios before and after it describe different code."
    />
  {/each}
  <Loaded resource={movers}>
    {#snippet children({ erosion, verbosity, loc })}
      <div class="thirds">
        <MoverList metric="erosion" breakdown={erosion}>
          {#snippet row({ before, after, history })}
            {const state = $derived(after ?? before)}
            <a class="link" href={codeHref([...excerptOf(from, before), ...excerptOf(to, after)])}>
              {state?.name}
            </a>
            <p class="muted small">{state?.path}</p>
            <p class="muted small row">
              {change(before, after, ({ cc }) => `CC ${cc}`)}
              <FunctionChart {history} samples={page.trajectory.samples.length} />
            </p>
          {/snippet}
        </MoverList>
        <MoverList metric="verbosity" breakdown={verbosity}>
          {#snippet row(mover)}
            <a class="link" href={fileHref(mover)}>{pathOf(mover)}</a>
            <p class="muted small">
              {change(mover.before, mover.after, ({ counts }) => formatCount(counts.flaggedLines))} flagged lines
            </p>
            {#snippet causes(some: Cause[])}
              {#each some as cause (cause)}
                <p class="small">
                  <a class="link" href={causeHref(mover, cause)}>
                    {cause.rule ?? `clone group at line ${cause.spans[0]?.startLine}`}
                  </a>
                  <span class="muted">
                    {cause.before === cause.after
                      ? 'changed in length'
                      : signed(cause.after - cause.before)}{cause.rule && !cause.advice
                      ? ', counted only'
                      : ''}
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
        <MoverList metric="loc" breakdown={loc}>
          {#snippet row(mover)}
            <a class="link" href={fileHref(mover)}>{pathOf(mover)}</a>
            <p class="muted small">
              {change(mover.before, mover.after, ({ counts }) => formatCount(counts.lines))} lines
            </p>
          {/snippet}
        </MoverList>
      </div>
    {/snippet}
  </Loaded>
{/if}
