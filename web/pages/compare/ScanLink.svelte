<script lang="ts">
  import { viewQuery } from '../../../core/select/filters.ts'
  import type { ComparedScan } from '../../../server/app/comparison.ts'

  const { scan }: { scan: ComparedScan } = $props()
</script>

{#if scan.id === undefined}
  <span title={scan.repo.source}>{scan.label}</span>
{:else}
  <a
    class="link"
    title={scan.repo.source}
    href="/scans/{scan.id}?{new URLSearchParams(viewQuery({ ...scan.filters, ruler: scan.ruler }))}"
  >
    {scan.label}
  </a>
{/if}
