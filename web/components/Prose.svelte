<!-- Text in which `backticks` mark code. It is never read as HTML. -->
<script lang="ts">
  const { text }: { text: string } = $props()
</script>

{#each text.split('`') as part, position (position)}{#if position % 2 === 1}<code>
      {part}
    </code>{:else}{part}{/if}{/each}
