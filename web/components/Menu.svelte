<!-- A button that drops a list of links and buttons. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import Icon from './Icon.svelte'

  const { label, children }: { label: string; children: Snippet } = $props()

  let isOpen = $state(false)
  let opener = $state<HTMLElement>()

  /** A row that wraps can put the button at either edge, so the list opens towards the middle. */
  const isOnLeft = $derived.by(() => {
    const box = isOpen ? opener?.getBoundingClientRect() : undefined
    return box !== undefined && box.left + box.right < innerWidth
  })

  function closeOnClick({ target }: MouseEvent): void {
    if (!isOpen || opener?.contains(target as Node)) return
    isOpen = false
  }

  function closeOnEscape({ key }: KeyboardEvent): void {
    if (!isOpen || key !== 'Escape') return
    isOpen = false
    opener?.focus()
  }
</script>

<svelte:document onclick={closeOnClick} onkeydown={closeOnEscape} />

<div class="menu">
  <button class="button" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)} bind:this={opener}>
    {label}<Icon name="down" size={12} />
  </button>
  <!-- The chosen item is about to be hidden, so the focus goes back to the button first. -->
  <div
    class={['items card', { left: isOnLeft }]}
    role="group"
    aria-label={label}
    hidden={!isOpen}
    onclickcapture={() => opener?.focus()}
  >
    {@render children()}
  </div>
</div>

<style>
  .menu {
    position: relative;
  }
  .items {
    position: absolute;
    top: calc(100% + 4px);
    right: 0;
    z-index: 2;
    padding: 4px;
    box-shadow: 0 8px 24px #0003;
  }
  .items.left {
    right: auto;
    left: 0;
  }
  .items > :global(*) {
    display: flex;
    justify-content: start;
    width: 100%;
    border: 0;
    font-weight: 400;
  }
</style>
