<script lang="ts" module>
  import type { Against } from '../../core/analysis/panels/reference.ts'

  const AGAINST_NAMES: Record<Against, string> = { published: 'Published means', panel: 'Panel' }
</script>

<script lang="ts">
  import Segmented from './Segmented.svelte'

  const {
    against,
    onchange,
    isCompact = false,
  }: { against: Against; onchange: (against: Against) => void; isCompact?: boolean } = $props()
</script>

<Segmented label="Hold against" options={AGAINST_NAMES} value={against} {onchange} {isCompact} />
