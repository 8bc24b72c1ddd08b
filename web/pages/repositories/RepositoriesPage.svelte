<script lang="ts">
  import Loaded from '../../components/Loaded.svelte'
  import { answer, api } from '../../state/api.ts'
  import { jobs } from '../../state/jobs.svelte.ts'
  import { Resource } from '../../state/resource.svelte.ts'
  import { navigate, param } from '../../state/router.svelte.ts'
  import CachedRepos from './CachedRepos.svelte'
  import InterruptedScans from './InterruptedScans.svelte'
  import JobList from './JobList.svelte'
  import ScanForm from './ScanForm.svelte'
  import ScanTable from './ScanTable.svelte'
  import Welcome from './Welcome.svelte'

  const POLL_MS = 2000
  let storeVersion = $state('')
  const stored = new Resource(
    async () => {
      const [scans, interrupted, cached] = await Promise.all([
        answer(api.overviews.$get()),
        answer(api.interrupted.$get()),
        answer(api.cached.$get()),
      ])
      return { scans, interrupted, cached }
    },
    () => [jobs.revision, storeVersion],
  )

  // Commands and other tabs change the database too. The jobs' own poll reports a server that has gone.
  $effect(() => {
    const timer = setInterval(() => {
      answer(api['store-version'].$get()).then(
        ({ version }) => (storeVersion = version),
        () => undefined,
      )
    }, POLL_MS)
    return () => clearInterval(timer)
  })

  let typed = $state('')
  let followedId = $state(Number(param('job')))

  // A scan that was asked for alone opens when it is done, unless the next one is being typed.
  $effect(() => {
    const outcome = jobs.follow(followedId)?.outcome
    if (!outcome) return
    followedId = 0
    if (typed === '') navigate(`/scans/${outcome.scanId}`, { replace: param('job') !== null })
  })
</script>

<svelte:head><title>Repositories · Slopeline</title></svelte:head>

<div>
  <h1>Repositories</h1>
  <p class="muted">See whether a repository is decaying, since when, and where exactly.</p>
</div>
<ScanForm bind:typed onstart={(job) => (followedId = job?.id ?? 0)} />
<JobList />
<InterruptedScans scans={stored.value?.interrupted ?? []} onchange={stored.reload} />
<Loaded resource={stored} dims={false}>
  {#snippet children({ scans, cached })}
    {#if scans.length > 0}
      <ScanTable stored={scans} onchange={stored.reload} />
    {:else if jobs.running.length === 0}
      <Welcome onpick={(example) => (typed = example)} />
    {/if}
    {#if cached.length > 0}<CachedRepos repos={cached} onchange={stored.reload} />{/if}
  {/snippet}
</Loaded>
