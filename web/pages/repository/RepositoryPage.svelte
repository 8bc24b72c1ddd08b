<script lang="ts">
  import type { Settings } from '../../../core/scope/settings.ts'
  import { X_AXES, type XAxis } from '../../charts/axes.ts'
  import FilterControls from '../../components/FilterControls.svelte'
  import JobProgress from '../../components/JobProgress.svelte'
  import Loaded from '../../components/Loaded.svelte'
  import Notice from '../../components/Notice.svelte'
  import Segmented from '../../components/Segmented.svelte'
  import { answer, api, filterQuery, filtersIn } from '../../state/api.ts'
  import { jobs } from '../../state/jobs.svelte.ts'
  import { Action, Resource } from '../../state/resource.svelte.ts'
  import { address, choice, navigate, setParams, withParams } from '../../state/router.svelte.ts'
  import AlertList from './AlertList.svelte'
  import Evidence from './Evidence.svelte'
  import RepositoryHeader from './RepositoryHeader.svelte'
  import { selectionIn, type Selection } from './selection.ts'
  import TrajectoryView from './TrajectoryView.svelte'

  const { scanId }: { scanId: string } = $props()

  const RANGES = { all: 'All', '3y': '3y', '1y': '1y', '90d': '90d' }

  // As text, so that a change elsewhere in the address does not load the scan again.
  const query = $derived(JSON.stringify(filterQuery(filtersIn(address.searchParams))))
  const page = new Resource(
    () =>
      answer(
        api.scans[':id'].$get({ param: { id: scanId }, query: JSON.parse(query) as Record<string, string> }),
      ),
    () => jobs.revision,
  )
  const axis = $derived(choice<XAxis>('x', ['progress', 'date']))
  const selection = $derived(selectionIn(address.searchParams, page.value?.trajectory.samples.length ?? 0))

  const action = new Action()
  let followedId = $state<number>()
  const job = $derived(jobs.all.find(({ id }) => id === followedId))

  $effect(() => {
    if (!job?.outcome) return
    const { scanId: doneId, wasUpToDate } = job.outcome
    followedId = undefined
    if (String(doneId) !== scanId || !wasUpToDate) open(doneId)
  })

  /** Another scan has other samples, so the filters carry over and the selection does not. */
  function open(id: number): void {
    navigate(withParams({ from: null, to: null }, `/scans/${id}`), { replace: String(id) === scanId })
  }

  async function scanWith(settings: Settings): Promise<void> {
    if (page.value) followedId = (await jobs.start(page.value.scan.repo.location, settings)).id
  }

  async function chooseRange(range: string): Promise<void> {
    if (!page.value) return
    const { scan, siblings } = page.value
    const settings = { ...scan.settings, since: range === 'all' ? null : range, until: null }
    const stored = siblings.find(
      (other) => other.head === scan.head && JSON.stringify(other.settings) === JSON.stringify(settings),
    )
    followedId = undefined
    if (stored) open(stored.id)
    else await action.run(() => scanWith(settings))
  }

  function select(chosen: Selection | undefined): void {
    setParams({ from: chosen?.from ?? null, to: chosen?.to ?? null }, { replace: true })
  }
</script>

<svelte:head><title>{page.value?.scan.repo.name ?? 'Repository'} · Slopeline</title></svelte:head>

<Loaded resource={page}>
  {#snippet children({ scan, filters, trajectory, facets, siblings })}
    <RepositoryHeader
      {scan}
      {filters}
      scanCount={siblings.length}
      onscan={scanWith}
      onrescan={() => action.run(() => scanWith(scan.settings))}
    />
    <div class="row">
      <Segmented
        label="Range"
        options={RANGES}
        value={scan.settings.until ? '' : (scan.settings.since ?? 'all')}
        onchange={chooseRange}
      />
      <FilterControls {filters} {...facets} />
      <span class="axis">
        <Segmented
          label="X axis"
          options={X_AXES}
          value={axis}
          onchange={(x) => setParams({ x: x === 'date' ? x : null })}
        />
      </span>
    </div>
    {#if action.problem}<Notice tone="error" {...action.problem} />{/if}
    {#if job}<JobProgress {job} />{/if}
    <div class={['stack', { stale: job?.state === 'running' }]}>
      {#each trajectory.warnings as { message, hint, exclude } (message)}
        <Notice {message} {hint}>
          {#if exclude}
            <button
              class="button"
              onclick={() =>
                action.run(() =>
                  scanWith({ ...scan.settings, exclude: [...scan.settings.exclude, exclude] }),
                )}
            >
              Exclude it
            </button>
          {/if}
        </Notice>
      {/each}
      <TrajectoryView name={scan.repo.name} {trajectory} {axis} {selection} onselect={select}>
        <AlertList {trajectory} onselect={select}>
          <label class="check muted small">
            <input
              type="checkbox"
              checked={filters.testAlerts}
              onchange={({ currentTarget }) =>
                setParams({ testAlerts: currentTarget.checked ? 'true' : null })}
            />
            In tests too
          </label>
        </AlertList>
      </TrajectoryView>
      <Evidence {scan} {filters} {trajectory} {selection} onselect={select} />
    </div>
  {/snippet}
</Loaded>

<style>
  @media (min-width: 800px) {
    .axis {
      margin-left: auto;
    }
  }
</style>
