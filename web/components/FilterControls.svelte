<!-- Filters live in the address, and need no new scan. -->
<script lang="ts">
  import type { Filters } from '../../core/select/filters.ts'
  import type { RulerId } from '../../core/select/settings.ts'
  import type { Facets } from '../../server/app/trajectory.ts'
  import { setParams } from '../state/router.svelte.ts'
  import LanguageChoice from './LanguageChoice.svelte'
  import RulerSwitch from './RulerSwitch.svelte'

  type Props = { filters: Filters; ruler: RulerId } & Pick<Facets, 'languages'> & Partial<Facets>

  const { filters, ruler, languages, folders }: Props = $props()

  // A list of thousands is no way to choose. Deeper folders are reached by opening their parents.
  const MAX_FOLDERS = 300
  const depthOf = (folder: string): number => folder.split('/').length
  const offered = $derived.by(() => {
    const shallowest = (folders ?? []).toSorted((a, b) => depthOf(a) - depthOf(b)).slice(0, MAX_FOLDERS)
    return [...new Set([...shallowest, filters.folder ?? ''])].filter(Boolean).sort()
  })

  // The folder that the Folders tab had open may lie outside the new one.
  const chooseFolder = (folder: string): void => setParams({ folder: folder || null, within: null })
</script>

<LanguageChoice {languages} />
{#if folders}
  <select
    class="field filter"
    aria-label="Folder"
    value={filters.folder ?? ''}
    onchange={({ currentTarget }) => chooseFolder(currentTarget.value)}
  >
    <option value="">All folders</option>
    {#each offered as folder (folder)}<option value={folder}>{folder}</option>{/each}
  </select>
{/if}
<RulerSwitch {ruler} />
<!-- The review ruler never counts tests. -->
{#if ruler === 'paper'}
  <label class="check">
    <input
      type="checkbox"
      checked={filters.tests}
      onchange={({ currentTarget }) => setParams({ tests: currentTarget.checked ? null : 'false' })}
    />
    Count tests
  </label>
{/if}

<style>
  label {
    margin: 0 4px;
  }
</style>
