<script lang="ts" module>
  import type { Against } from '../../core/analysis/panels/reference.ts'

  const AGAINST_NAMES: Record<Against, string> = { published: 'Published means', panel: 'Panel' }
</script>

<script lang="ts">
  import Segmented from './Segmented.svelte'

  const { against, onchange }: { against: Against; onchange: (against: Against) => void } = $props()
</script>

<Segmented label="Hold against" options={AGAINST_NAMES} value={against} {onchange} />
