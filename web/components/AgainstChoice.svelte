<script lang="ts">
  import type { Against } from '../../core/panels/reference.ts'
  import Segmented from './Segmented.svelte'

  const { against, onchange }: { against: Against; onchange: (against: Against) => void } = $props()

  const OPTIONS: Record<Against, string> = { published: 'Published means', panel: 'Panel' }
</script>

<Segmented label="Hold against" options={OPTIONS} value={against} {onchange} />
