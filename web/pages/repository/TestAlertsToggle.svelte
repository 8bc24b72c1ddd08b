<script lang="ts">
  import type { Filters } from '../../../core/select/filters.ts'
  import { setParams } from '../../state/router.svelte.ts'

  const { filters, label }: { filters: Filters; label: string } = $props()
</script>

<label class="check muted small">
  <input
    type="checkbox"
    checked={filters.testAlerts}
    onchange={({ currentTarget }) => setParams({ testAlerts: currentTarget.checked ? 'true' : null })}
  />
  {label}
</label>
