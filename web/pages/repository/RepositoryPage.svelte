<script lang="ts">
  import { prefersReducedMotion } from 'svelte/motion'
  import type { Cause } from '../../../core/analysis/causes/cause.ts'
  import { viewQuery } from '../../../core/select/filters.ts'
  import { SINCE_AGENTS } from '../../../core/select/range.ts'
  import type { Settings } from '../../../core/select/settings.ts'
  import type { ShownAlert } from '../../../core/text/alerts.ts'
  import type { UnseenNews } from '../../../server/app/news.ts'
  import FilterControls from '../../components/FilterControls.svelte'
  import JobProgress from '../../components/JobProgress.svelte'
  import Loaded from '../../components/Loaded.svelte'
  import Notice from '../../components/Notice.svelte'
  import Segmented from '../../components/Segmented.svelte'
  import { answer, api, changeNotes, orByPaper, viewIn } from '../../state/api.ts'
  import { jobs } from '../../state/jobs.svelte.ts'
  import { Action, Resource } from '../../state/resource.svelte.ts'
  import {
    address,
    leaveFor,
    navigate,
    param,
    setParams,
    withParams,
    type Changes,
  } from '../../state/router.svelte.ts'
  import { stable } from '../../state/stable.svelte.ts'
  import { takeTurn } from '../../turns.ts'
  import ScanAlerts from './alerts/ScanAlerts.svelte'
  import Evidence from './evidence/Evidence.svelte'
  import News from './News.svelte'
  import RepositoryHeader from './RepositoryHeader.svelte'
  import { viewOf } from './scan-request.ts'
  import { selectionIn, stepTo, type Selection } from './selection.ts'
  import { excerptsIn, reviewedHref } from './source/excerpts.ts'
  import SourceDialog from './source/SourceDialog.svelte'
  import { chartViewIn, paramsOf } from './trajectory/chart-view.ts'
  import TrajectoryView from './trajectory/TrajectoryView.svelte'

  const { scanId }: { scanId: string } = $props()

  /** How far down the window the evidence begins once it is shown, as a share of its height. */
  const EVIDENCE_TOP = 0.55
  const RANGES = { all: 'All', '3y': '3y', '1y': '1y', '90d': '90d' }
  const WITH_AGENTS = { ...RANGES, [SINCE_AGENTS]: 'Since agents arrived' }
  /** These belong to one selection, and go when it does. */
  const NO_LEDGER_PARAMS = { alert: null, commit: null }

  const request = stable(() => ({
    param: { id: scanId },
    query: viewQuery(viewIn(address.searchParams)),
  }))
  const page = new Resource(
    () =>
      orByPaper((fallback) => {
        const { query } = request.current
        return answer(
          api.scans[':id'].$get({ ...request.current, query: { ...query, ...fallback, alerts: 'false' } }),
        )
      }),
    () => jobs.scanRevision,
  )
  const view = stable(() => chartViewIn(address.searchParams))
  let marked = $state.raw<ShownAlert[]>([])
  const selection = $derived(selectionIn(address.searchParams, page.value?.trajectory.samples.length ?? 0))

  // Apart, so that the excerpts stay the same objects while other parameters change.
  const code = $derived(param('code'))
  const excerpts = $derived(excerptsIn(code))

  const action = new Action()
  let followedId = $state<number>()
  const job = $derived(jobs.follow(followedId))
  let upToDateId = $state<string>()

  $effect(() => {
    if (!job?.outcome) return
    const { scanId: doneId, wasUpToDate } = job.outcome
    followedId = undefined
    if (String(doneId) !== scanId || !wasUpToDate) openScan(doneId)
    else upToDateId = scanId
  })

  // The server forgets news once it is told that they were seen, and the page keeps them for this visit.
  let news = $state.raw<{ scanId: number; unseen: UnseenNews }>()
  $effect(() => {
    if (!page.value) return
    const { scan, notes, news: unseen } = page.value
    if (unseen) news = { scanId: scan.id, unseen }
    // If this fails, the same news are shown next time, which is no loss.
    if (notes.seenHead !== scan.head) changeNotes(scan.id, { seenHead: scan.head }).catch(() => undefined)
  })

  const keepFresh = (isKeptFresh: boolean): Promise<void> =>
    action.run(() => changeNotes(Number(scanId), { isKeptFresh }).then(page.reload))

  /** Another scan has other samples, so the filters carry over and the selection does not. */
  function openScan(id: number): void {
    navigate(
      withParams({ from: null, to: null, code: null, of: null, ...NO_LEDGER_PARAMS }, `/scans/${id}`),
      {
        replace: String(id) === scanId,
      },
    )
  }

  async function scanWith(settings: Settings): Promise<void> {
    upToDateId = undefined
    if (page.value) followedId = (await jobs.start(page.value.scan.repo.location, settings)).id
  }

  const scanWithout = (glob: string, settings: Settings): Promise<void> =>
    action.run(() => scanWith({ ...settings, exclude: [...settings.exclude, glob] }))

  async function chooseRange(range: string): Promise<void> {
    if (!page.value) return
    const { scan, siblings } = page.value
    const settings = { ...scan.settings, since: range === 'all' ? null : range, until: null }
    const stored = siblings.find(
      (other) => other.head === scan.head && JSON.stringify(other.settings) === JSON.stringify(settings),
    )
    followedId = undefined
    if (stored) openScan(stored.id)
    else await action.run(() => scanWith(settings))
  }

  function select(chosen: Selection | undefined): void {
    setParams({ from: chosen?.from ?? null, to: chosen?.to ?? null, ...NO_LEDGER_PARAMS }, { replace: true })
  }

  const selectAndShow = (chosen: Selection): void =>
    show({ ...chosen, ...(param('tab') === 'samples' && { tab: null }) })

  function findCommits(chosen: Selection, more: Changes = {}): void {
    show({ ...chosen, tab: 'commits', order: null, ...more })
    void action.run(() => jobs.startLedger(Number(scanId), { ...chosen, latest: null }))
  }

  const findCommitsOf = ({ from, opened, key }: ShownAlert): void =>
    findCommits({ from, to: opened }, { alert: key })

  const showCommit = ({ sample = 1, landedIn }: Cause): void =>
    findCommits(stepTo(sample), { commit: landedIn })

  /** The answer lies below the charts, so it is brought into view. */
  function show(changes: Changes): void {
    setParams({ ...NO_LEDGER_PARAMS, ...changes }, { replace: true })
    const evidence = document.getElementById('evidence')
    evidence?.focus({ preventScroll: true })
    const { top = 0 } = evidence?.getBoundingClientRect() ?? {}
    scrollBy({
      top: Math.max(top - innerHeight * EVIDENCE_TOP, 0),
      behavior: prefersReducedMotion.current ? 'auto' : 'smooth',
    })
  }
</script>

<svelte:head><title>{page.value?.scan.repo.name ?? 'Repository'} · Slopeline</title></svelte:head>

<Loaded resource={page}>
  {#snippet children(loaded)}
    {const { scan, filters, trajectory, facets, siblings } = $derived(loaded)}
    <RepositoryHeader
      {scan}
      view={viewOf(loaded)}
      {siblings}
      isUpToDate={upToDateId === scanId}
      failedSettings={job?.state === 'failed' ? job.settings : undefined}
      isKeptFresh={loaded.notes.isKeptFresh}
      onkeepfresh={keepFresh}
      onscan={scanWith}
      onleftout={() => show({ tab: 'unscored' })}
      onrescan={() => action.run(() => scanWith(scan.settings))}
    />
    <div class="row">
      {#if scan.head}<Segmented
          label="Range"
          options={trajectory.agents.arrival ? WITH_AGENTS : RANGES}
          value={scan.settings.until ? '' : (scan.settings.since ?? 'all')}
          onchange={chooseRange}
        />{/if}
      <FilterControls {filters} ruler={trajectory.ruler} {...facets} />
    </div>
    {#if action.problem}<Notice tone="error" {...action.problem} />{/if}
    {#if job}<JobProgress {job} />{/if}
    <div class={['stack', { stale: job?.state === 'running' }]}>
      {#if param('ruler') === 'review' && !('review' in loaded.grades)}
        <Notice
          message="This scan was stored before there was a review ruler, so it is shown by the paper’s."
          hint="A rescan gains it, and keeps your dismissals and votes."
        >
          <button class="button" onclick={() => action.run(() => scanWith(scan.settings))}>Rescan now</button>
        </Notice>
      {/if}
      {#each trajectory.warnings as { message, hint, exclude } (message)}
        <Notice {message} {hint}>
          {#if exclude}
            <button class="button" onclick={() => scanWithout(exclude, scan.settings)}>Exclude it</button>
          {/if}
        </Notice>
      {/each}
      {#if news?.scanId === scan.id}
        <News news={news.unseen} site={scan.facts.site} sampleCount={trajectory.samples.length} />
      {/if}
      <TrajectoryView
        page={loaded}
        view={view.current}
        onview={(chosen) => setParams(paramsOf(chosen))}
        {marked}
        {selection}
        onselect={select}
        onpick={selectAndShow}
        hrefOf={({ places }) =>
          reviewedHref(places.map((place) => ({ ...place, index: trajectory.samples.length })))}
        oncommit={showCommit}
      >
        <ScanAlerts
          page={loaded}
          onview={(alerts) => (marked = alerts)}
          onselect={selectAndShow}
          oncommit={showCommit}
          onrank={findCommitsOf}
          ondismiss={page.reload}
        />
      </TrajectoryView>
      <!-- It lies below the charts, and its first request keeps the server busy. -->
      {#await takeTurn() then}
        <Evidence page={loaded} {selection} onselect={select} onfind={findCommits} />
      {/await}
    </div>
    {#if excerpts.length > 0}
      <SourceDialog
        page={loaded}
        {excerpts}
        commit={param('of')}
        onclose={() => leaveFor(withParams({ code: null, of: null, by: null }))}
      />
    {/if}
  {/snippet}
</Loaded>
