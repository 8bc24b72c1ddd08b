<!-- The first few of a list, and the rest on request. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte'

  interface Props {
    items: Item[]
    first?: number
    empty: string
    /** Follows "Show 12 more", while they are hidden. */
    restNote?: (rest: Item[]) => string
    row: Snippet<[Item]>
  }

  const { items, first = 7, empty, restNote, row }: Props = $props()

  let isExpanded = $state(false)
  const rest = $derived(isExpanded ? [] : items.slice(first))
</script>

<ol class="plain lined">
  {#each items.slice(0, items.length - rest.length) as item (item)}
    <li>{@render row(item)}</li>
  {:else}
    <li class="muted">{empty}</li>
  {/each}
  {#if rest.length > 0}
    <li class="row spread">
      <button class="link" onclick={() => (isExpanded = true)}>Show {rest.length} more</button>
      <span class="number">{restNote?.(rest)}</span>
    </li>
  {/if}
</ol>
