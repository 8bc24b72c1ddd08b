<!-- The two functions of a vote, in frames that keep their size from pair to pair. -->
<script lang="ts">
  import { MIN_READING_MS } from '../../../../core/analysis/ranking/votes.ts'
  import CodeLines from '../../../components/CodeLines.svelte'
  import type { Token } from '../../../components/highlight.ts'

  const { pair, isWaiting }: { pair: Record<'left' | 'right', Token[][]> | undefined; isWaiting: boolean } =
    $props()

  const SIDES = [
    ['left', 'First'],
    ['right', 'Second'],
  ] as const
</script>

<div class={['panes', { stale: isWaiting }]} aria-busy={isWaiting}>
  {#key pair}
    {#if pair}
      {#each SIDES as [side, title] (side)}
        <div class="pane">
          <h3>{title}</h3>
          <CodeLines label="the {title.toLowerCase()} function" lines={pair[side]} />
        </div>
      {/each}
      <span class="clock" style:animation-duration="{MIN_READING_MS}ms"></span>
    {:else}
      <p class="muted">Drawing a pair…</p>
    {/if}
  {/key}
</div>

<style>
  .panes {
    position: relative;
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-rows: minmax(0, 1fr);
    gap: 8px 16px;
    height: clamp(240px, 100dvh - 330px, 860px);
  }
  .pane {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    gap: 4px;
  }
  .pane :global(.code) {
    max-height: none;
    padding-block: 6px;
  }
  /* Runs out when a vote starts to count. */
  .clock {
    position: absolute;
    inset: auto 0 -9px;
    height: 2px;
    background: var(--accent);
    scale: 0 1;
    animation: run-out linear;
  }
  @keyframes run-out {
    from {
      scale: 1 1;
    }
  }
  @media (min-width: 900px) {
    .panes {
      grid-auto-flow: column;
      height: clamp(240px, 100dvh - 220px, 860px);
    }
  }
</style>
