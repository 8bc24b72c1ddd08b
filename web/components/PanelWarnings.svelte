<script lang="ts">
  import { panelWarnings, type Held } from '../../core/analysis/panels/warnings.ts'
  import Notice from './Notice.svelte'

  const { scans }: { scans: Held[] } = $props()
</script>

{#each panelWarnings(scans) as warning (warning.message)}<Notice {...warning} />{/each}
