<!-- The code behind a figure: one place, or two side by side. -->
<script lang="ts">
  import type { Excerpt } from '../../../../core/detectors/detector.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import Dialog from '../../../components/Dialog.svelte'
  import SourcePane from './SourcePane.svelte'

  interface Props {
    page: ScanView
    excerpts: Excerpt[]
    /** Set when the excerpts are from the two sides of one commit. */
    commit: string | null
    onclose: () => void
  }

  const { page, excerpts, commit, onclose }: Props = $props()

  const isOverTime = $derived(new Set(excerpts.map(({ index }) => index)).size > 1)
  const title = $derived.by(() => {
    if (excerpts.length === 1) return 'Source'
    return isOverTime ? 'Before and after' : `${excerpts.length} places, side by side`
  })
  let chosen = $state([0, 1])
</script>

<Dialog {title} width={excerpts.length > 1 ? '1560px' : '1040px'} {onclose}>
  <div class="panes">
    {#each chosen as position, side (side)}
      {const excerpt = $derived(excerpts[position])}
      {#if excerpt}
        <div class="stack">
          {#if excerpts.length > 2}
            <select
              class="field"
              aria-label="Place on the {side === 0 ? 'left' : 'right'}"
              bind:value={chosen[side]}
            >
              {#each excerpts as { path, startLine }, option (option)}
                <option value={option}>{option + 1}. {path}:{startLine}</option>
              {/each}
            </select>
          {/if}
          {#key excerpt}<SourcePane {page} {excerpt} {commit} />{/key}
        </div>
      {/if}
    {/each}
  </div>
  <p class="row muted small">
    <span class="key clone">Clone</span>
    <span class="key advice">Advice</span>
    <span class="key counted"> Counted only </span>
  </p>
</Dialog>

<style>
  .panes {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr));
    gap: 16px;
  }
  .stack {
    --gap: 8px;
  }
  .key {
    margin-right: 8px;
    padding-left: 6px;
    border-left: 3px solid var(--flag);
  }
</style>
