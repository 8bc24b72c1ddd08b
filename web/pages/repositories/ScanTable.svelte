<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity'
  import type { Failure } from '../../../core/model/errors.ts'
  import { plural } from '../../../core/model/format.ts'
  import { METRIC_IDS, METRIC_NAMES } from '../../../core/rulers/metrics/index.ts'
  import { refLabelOf } from '../../../core/text/comparison.ts'
  import type { ListedScan } from '../../../server/app/listed-scan.ts'
  import DeleteDialog from '../../components/DeleteDialog.svelte'
  import Icon from '../../components/Icon.svelte'
  import Notice from '../../components/Notice.svelte'
  import { answer, api, changeNotes } from '../../state/api.ts'
  import { jobs } from '../../state/jobs.svelte.ts'
  import { Action } from '../../state/resource.svelte.ts'
  import { navigate } from '../../state/router.svelte.ts'
  import ScanRow from './ScanRow.svelte'

  const { stored, onchange }: { stored: ListedScan[]; onchange: () => void } = $props()

  const SEARCH_FROM = 8
  const ticked = new SvelteSet<number>()
  let search = $state('')
  let doomed = $state.raw<ListedScan>()

  const scans = $derived(
    stored.toSorted((a, b) => a.repo.name.localeCompare(b.repo.name, 'en', { numeric: true })),
  )
  const shown = $derived(
    scans.filter(({ repo, group }) =>
      `${repo.name} ${repo.source} ${group ?? ''}`.toLowerCase().includes(search.trim().toLowerCase()),
    ),
  )
  const compared = $derived([...ticked].filter((id) => scans.some((scan) => scan.id === id)))

  function tick(some: ListedScan[], isOn: boolean): void {
    for (const { id } of some) ticked[isOn ? 'add' : 'delete'](id)
  }

  const action = new Action()
  let group = $state('')
  let failures = $state.raw<Failure[]>([])

  const rescanAll = (): Promise<void> =>
    action.run(async () => {
      failures = (await answer(api.rescans.$post({ json: {} }))).failures
      await jobs.refresh()
    })

  async function setGroup(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    await action.run(async () => {
      for (const id of compared) await changeNotes(id, { group })
      ticked.clear()
      group = ''
      onchange()
    })
  }
</script>

{#if action.problem}<Notice tone="error" {...action.problem} />{/if}
{#each failures as failure (failure)}<Notice tone="error" {...failure} />{/each}
<section class="card" aria-label="Scanned repositories">
  <div class="head row spread">
    <label class="check">
      <input
        type="checkbox"
        aria-label="Tick all"
        checked={shown.length > 0 && shown.every(({ id }) => ticked.has(id))}
        onchange={({ currentTarget }) => tick(shown, currentTarget.checked)}
      />
      <h2>{plural(new Set(scans.map(({ repo }) => repo.id)).size, 'repository', 'repositories')}</h2>
    </label>
    <div class="row">
      {#if scans.length >= SEARCH_FROM || search}
        <input
          class="field"
          type="search"
          aria-label="Find a repository"
          placeholder="Find"
          bind:value={search}
        />
      {/if}
      {#if compared.length > 0}
        <form class="bar" onsubmit={setGroup}>
          <input
            class="field filter"
            aria-label="Group of the ticked"
            placeholder="Group"
            list="groups"
            maxlength="100"
            bind:value={group}
          />
          <datalist id="groups">
            {#each new Set(scans.flatMap((scan) => scan.group ?? [])) as name (name)}<option value={name}
              ></option>{/each}
          </datalist>
          <button class="button">{group.trim() ? 'Put in group' : 'Ungroup'}</button>
        </form>
      {/if}
      <button class="button" disabled={action.isBusy} onclick={rescanAll}>
        <Icon name="rescan" size={14} />Rescan all
      </button>
      <button
        class={['button', { primary: compared.length > 1 }]}
        disabled={compared.length < 2}
        onclick={() => navigate(`/compare?scans=${compared.join()}`)}
      >
        {compared.length < 2 ? 'Tick two to compare' : `Compare ${compared.length}`}
      </button>
    </div>
  </div>
  <table>
    <thead>
      <tr>
        <th colspan="2"><span class="screen-reader-only">Compare, and grade</span></th>
        <th>Repository</th>
        {#each METRIC_IDS as metric (metric)}<th>{METRIC_NAMES[metric]} and its slope</th>{/each}
        <th class="number">Open alerts</th>
        <th>Last scan</th>
        <th><span class="screen-reader-only">Actions</span></th>
      </tr>
    </thead>
    <tbody>
      {#each shown as scan (scan.id)}
        <ScanRow
          {scan}
          ref={refLabelOf(scan, scans)}
          isTicked={ticked.has(scan.id)}
          ontick={(isOn) => tick([scan], isOn)}
          ondelete={() => (doomed = scan)}
        />
      {:else}
        <tr><td colspan="9" class="muted">No repository matches “{search}”.</td></tr>
      {/each}
    </tbody>
  </table>
</section>
{#if doomed}
  {const repoId = $derived(doomed.repo.id)}
  <DeleteDialog
    scan={doomed}
    scans={shown.filter(({ repo }) => repo.id === repoId)}
    ondeleted={onchange}
    onclose={() => (doomed = undefined)}
  />
{/if}

<style>
  .head {
    padding: 10px 16px;
  }
  label {
    gap: 14px;
  }
  @media (max-width: 1100px) {
    thead {
      display: none;
    }
    table,
    tbody {
      display: block;
    }
  }
</style>
