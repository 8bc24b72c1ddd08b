<!-- Coloured code, with each flagged span marked and its reason above it. -->
<script lang="ts">
  import { groupBy } from '../../core/model/collections.ts'
  import type { Span } from '../../core/model/span.ts'
  import type { Remark } from '../../server/app/source-file.ts'
  import type { Token } from './highlight.ts'
  import Prose from './Prose.svelte'

  interface Props {
    label: string
    lines: Token[][]
    remarks?: Remark[]
    /** The lines to open on. Without it, the code is shown from its start. */
    focus?: Span
  }

  const { label, lines, remarks = [], focus }: Props = $props()

  const CONTEXT = 3
  const STEP = 600
  /** A line belongs to the first that fits. */
  const KINDS = ['clone', 'advice', 'counted'] as const

  let first = $derived(Math.max((focus?.startLine ?? 1) - CONTEXT, 1))
  let last = $derived(Math.min(focus ? focus.endLine + CONTEXT : Infinity, first + STEP, lines.length))

  const inView = $derived(remarks.filter(({ startLine, endLine }) => startLine <= last && endLine >= first))
  // A span that began further up has its reason at the top.
  const starting = $derived(groupBy(inView, ({ startLine }) => Math.max(startLine, first)))
  const flagOf = (line: number): string | undefined =>
    KINDS.find((kind) =>
      inView.some((remark) => remark.kind === kind && remark.startLine <= line && line <= remark.endLine),
    )

  function showEarlier(): void {
    const keptLast = last
    first = Math.max(first - STEP, 1)
    last = keptLast
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="code" role="group" aria-label="Code of {label}" tabindex="0">
  {#if first > 1}<button class="link more" onclick={showEarlier}>Show earlier lines</button>{/if}
  {#each lines.slice(first - 1, last) as tokens, offset (first + offset)}
    {const line = $derived(first + offset)}
    {#each starting.get(line) ?? [] as remark (remark)}
      <p class={['remark', remark.kind]}>
        <strong>
          {#if remark.rule}<a href="/method?rule={remark.rule}">{remark.rule}</a>{:else}clone{/if}
        </strong>
        <Prose text={remark.text} />
        {#if remark.twin}It also stands at <code>{remark.twin.path}:{remark.twin.startLine}</code>.{/if}
      </p>
    {/each}
    <div
      class={['line', flagOf(line), { outside: focus && (line < focus.startLine || line > focus.endLine) }]}
    >
      <span class="line-number">{line}</span><code>
        {#each tokens as { text, kind }, position (position)}<span data-kind={kind}>{text}</span>{/each}
      </code>
    </div>
  {/each}
  {#if last < lines.length}
    <button class="link more" onclick={() => (last = Math.min(last + STEP, lines.length))}>
      Show later lines
    </button>
  {/if}
</div>

<style>
  .code {
    max-height: calc(100dvh - 260px);
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: 7px;
  }
  .line,
  .remark {
    border-left: 3px solid var(--flag, transparent);
    background: color-mix(in srgb, var(--flag, transparent) 6%, transparent);
  }
  .line {
    display: grid;
    grid-template-columns: 46px 1fr;
    font: 12px/1.6 var(--mono);
  }
  .outside {
    background: var(--raised);
  }
  .line-number {
    padding-right: 12px;
    color: var(--muted);
    text-align: right;
    user-select: none;
  }
  .line code {
    font: inherit;
    tab-size: 4;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .remark {
    padding: 3px 10px 3px 46px;
    background: color-mix(in srgb, var(--flag) 16%, transparent);
    font-size: 12px;
  }
  .remark a {
    color: inherit;
  }
  .more {
    width: 100%;
    padding: 4px 0 4px 49px;
    background: var(--raised);
    font-size: 12px;
  }
  [data-kind='comment'] {
    color: var(--muted);
  }
  [data-kind='keyword'],
  [data-kind='tag'] {
    color: var(--keyword);
  }
  [data-kind$='string'],
  [data-kind='regex'] {
    color: var(--good);
  }
  [data-kind^='function'],
  [data-kind='class-name'] {
    color: var(--accent);
  }
  [data-kind='number'],
  [data-kind='boolean'],
  [data-kind='builtin'] {
    color: var(--warn);
  }
</style>
