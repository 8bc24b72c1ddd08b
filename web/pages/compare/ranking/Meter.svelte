<!-- A bar for a share from 0 to 1. It repeats a figure beside it, so screen readers pass over it. -->
<script lang="ts">
  const { share, isStrong = false }: { share: number; isStrong?: boolean } = $props()
</script>

<span class={['track', { strong: isStrong }]} aria-hidden="true">
  <span style:width="{share * 100}%"></span>
</span>

<style>
  span {
    display: block;
    border-radius: 4px;
  }
  .track {
    height: 4px;
    background: var(--grid);
  }
  .track > span {
    height: 100%;
    background: color-mix(in srgb, var(--accent) 55%, var(--surface));
  }
  .strong {
    height: 8px;
  }
  .strong > span {
    background: var(--accent);
  }
</style>
