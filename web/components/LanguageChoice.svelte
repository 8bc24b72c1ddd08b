<script lang="ts">
  import type { Facets } from '../../server/app/trajectory.ts'
  import { param, setParams } from '../state/router.svelte.ts'

  const { languages }: Pick<Facets, 'languages'> = $props()
</script>

<select
  class="field filter"
  aria-label="Language"
  value={param('language') ?? ''}
  onchange={({ currentTarget }) => setParams({ language: currentTarget.value || null })}
>
  <option value="">All languages</option>
  {#each languages as { id, name } (id)}<option value={id}>{name}</option>{/each}
</select>
