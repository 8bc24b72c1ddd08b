<script lang="ts">
  import { panelCautions, type Held } from '../../core/panels/cautions.ts'
  import Notice from './Notice.svelte'

  const { scans }: { scans: Held[] } = $props()
</script>

{#each panelCautions(scans) as caution (caution.message)}<Notice {...caution} />{/each}
