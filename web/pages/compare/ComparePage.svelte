<script lang="ts">
  import { listOf } from '../../../core/model/format.ts'
  import DownloadLink from '../../components/DownloadLink.svelte'
  import FilterControls from '../../components/FilterControls.svelte'
  import Loaded from '../../components/Loaded.svelte'
  import Menu from '../../components/Menu.svelte'
  import Notice from '../../components/Notice.svelte'
  import {
    answer,
    api,
    exportUrl,
    orByPaper,
    scansQuery,
    skillUrl,
    studyUrl,
    viewIn,
  } from '../../state/api.ts'
  import { jobs } from '../../state/jobs.svelte.ts'
  import { Resource } from '../../state/resource.svelte.ts'
  import { address, param, setParams } from '../../state/router.svelte.ts'
  import { stable } from '../../state/stable.svelte.ts'
  import Comparison from './Comparison.svelte'
  import RankingSection from './ranking/RankingSection.svelte'
  import { compareViewIn } from './view.ts'

  const stored = new Resource(
    () => answer(api.labels.$get()),
    () => jobs.revision,
  )
  const languages = new Resource(() => answer(api.languages.$get()))

  const asked = $derived([...new Set(param('scans')?.split(',').filter(Boolean).map(Number))])
  const ids = $derived(asked.filter((id) => stored.value?.some((scan) => scan.id === id)))
  const wanted = $derived(viewIn(address.searchParams))
  const query = stable(() => scansQuery(ids, wanted))
  let allVerdicts = $state(false)
  const compared = new Resource(
    async () =>
      query.current.scans === ''
        ? null
        : orByPaper((fallback) =>
            answer(
              api.comparison.summary.$get({
                query: { ...query.current, allVerdicts: String(allVerdicts), ...fallback },
              }),
            ),
          ),
    () => jobs.revision,
  )
  /** Downloads follow the ruler that the page came to. */
  const filters = $derived({ ...wanted, ruler: compared.value?.ruler ?? wanted.ruler })

  const view = $derived(compareViewIn(address.searchParams))
  let isChoosing = $state(!param('scans')?.includes(','))
  let forExcel = $state(false)
  const csvUrl = (list: string): string =>
    exportUrl(ids, filters, forExcel ? { list, bom: 'true' } : { list })

  const STUDY_DOWNLOADS: [string, Record<string, string>][] = [
    ['Repositories CSV', { list: 'repos' }],
    ['Groups CSV', { list: 'groups' }],
    ['Differences CSV', { list: 'differences' }],
    ['All as JSON', { format: 'json' }],
    ['All as Markdown', { format: 'markdown' }],
    ['All as LaTeX', { format: 'latex' }],
  ]

  const choose = (chosen: number[]): void => setParams({ scans: chosen.join() || null })
</script>

<svelte:head><title>Compare · Slopeline</title></svelte:head>

<div class="row spread">
  <h1>Compare</h1>
  {#if ids.length > 1}
    <div class="row">
      <a class="button quiet" href="#index">Go to the index</a>
      <label
        class="check muted small"
        title="Starts each CSV with a byte-order mark, so that Excel keeps accents"
      >
        <input type="checkbox" bind:checked={forExcel} /> For Excel
      </label>
      <div class="row">
        <Menu label="Export">
          <DownloadLink label="Samples CSV" href={csvUrl('samples')} />
          <DownloadLink label="Slopes CSV" href={csvUrl('slopes')} />
          <DownloadLink label="JSON" href={exportUrl(ids, filters, { format: 'json' })} />
          <DownloadLink
            label="Report"
            href={exportUrl(ids, filters, { format: 'html', view: address.search })}
          />
          <DownloadLink label="Agent skill" href={skillUrl(ids, filters)} />
        </Menu>
        <Menu label="Study">
          {#each STUDY_DOWNLOADS as [label, options] (label)}
            <DownloadLink {label} href={studyUrl(ids, filters, { ...options, bom: String(forExcel) })} />
          {/each}
        </Menu>
      </div>
    </div>
  {/if}
</div>
<Loaded resource={stored} dims={false}>
  {#snippet children(scans)}
    {#if ids.length < asked.length}
      <Notice
        message="{asked.length - ids.length} of the scans in this address no longer exist."
        hint="They may have been deleted. The rest are shown."
      />
    {/if}
    {#if scans.length < 2}
      <div class="card padded">
        <h2>It takes two to compare</h2>
        <p class="muted">
          Scan another repository, or another branch or range of one, on the <a href="/">Repositories</a> page.
        </p>
      </div>
    {:else}
      <details class="card" bind:open={isChoosing}>
        <summary>
          {ids.length < 2 ? 'Tick two or more scans' : `${ids.length} of ${scans.length} scans chosen`}
        </summary>
        <div class="choices">
          {#each scans as { id, label } (id)}
            <label class="check breakable">
              <input
                type="checkbox"
                checked={ids.includes(id)}
                onchange={({ currentTarget }) =>
                  choose(currentTarget.checked ? [...ids, id] : ids.filter((other) => other !== id))}
              />
              {label}
            </label>
          {/each}
        </div>
        <p class="row all">
          <button class="button" onclick={() => choose(scans.map(({ id }) => id))}>All</button>
          <button class="button" onclick={() => choose([])}>None</button>
        </p>
      </details>
    {/if}
    <Loaded resource={compared}>
      {#snippet children(comparison)}
        {#if comparison && comparison.scans.length > 1}
          {#if wanted.ruler === 'review' && comparison.paperOnly.length > 0}
            <Notice
              message="{listOf(
                comparison.paperOnly,
              )} came before the review ruler, so all are shown by the paper’s."
              hint="Rescan on the Repositories page to gain it."
            />
          {/if}
          <Comparison {comparison} {view} onchange={setParams} onmore={() => (allVerdicts = true)}>
            <FilterControls
              {filters}
              ruler={comparison.ruler}
              languages={(languages.value ?? []).filter(({ id }) => comparison.languages.includes(id))}
            />
          </Comparison>
          <RankingSection query={query.current} {forExcel} />
        {/if}
      {/snippet}
    </Loaded>
  {/snippet}
</Loaded>

<style>
  summary,
  .all {
    padding: 10px 16px;
    font-weight: 500;
  }
  .choices {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(250px, 1fr));
    gap: 0 16px;
    padding: 0 16px;
  }
  input {
    flex: none;
  }
</style>
