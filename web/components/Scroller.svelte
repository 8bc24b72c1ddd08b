<!-- Lets wide content scroll sideways, by keyboard too, instead of widening the page. -->
<script lang="ts">
  import type { Snippet } from 'svelte'

  const { label, children }: { label: string; children: Snippet } = $props()
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="group" aria-label={label} tabindex="0">{@render children()}</div>

<style>
  div {
    position: relative;
    overflow-x: auto;
  }
</style>
