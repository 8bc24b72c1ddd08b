<script lang="ts">
  import type { ScanName } from '../../../server/app/comparison-page.ts'

  const { scan }: { scan: ScanName } = $props()
</script>

{#if scan.href === undefined}
  <span title={scan.source}>{scan.label}</span>
{:else}
  <a class="link" title={scan.source} href={scan.href}>{scan.label}</a>
{/if}
