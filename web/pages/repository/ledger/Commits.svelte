<!-- The ledger: the latest commits, or those of the chosen span, each scored alone. -->
<script lang="ts">
  import { LATEST_COMMITS, UNSPECIFIED, type Stretch } from '../../../../core/analysis/ledger/stretch.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import DownloadLink from '../../../components/DownloadLink.svelte'
  import Loaded from '../../../components/Loaded.svelte'
  import Notice from '../../../components/Notice.svelte'
  import Segmented from '../../../components/Segmented.svelte'
  import { answer, api, exportUrl } from '../../../state/api.ts'
  import { jobs } from '../../../state/jobs.svelte.ts'
  import { Resource } from '../../../state/resource.svelte.ts'
  import { choice, param, setParams } from '../../../state/router.svelte.ts'
  import { stable } from '../../../state/stable.svelte.ts'
  import { about, viewOf } from '../scan-request.ts'
  import { stepTo, type Selection } from '../selection.ts'
  import CommitTable from './CommitTable.svelte'
  import LedgerJob from './LedgerJob.svelte'
  import LedgerSummary from './LedgerSummary.svelte'

  interface Props {
    page: ScanView
    selection: Selection | undefined
    onselect: (selection: Selection | undefined) => void
    onfind: (selection: Selection) => void
  }

  const { page, selection, onselect, onfind }: Props = $props()

  const STRETCHES = { latest: `Latest ${LATEST_COMMITS}`, span: 'Between samples', all: 'Whole range' }
  const ORDERS = { damage: 'Worst first', newest: 'Newest first' }

  const sampleCount = $derived(page.trajectory.samples.length)
  const selections = $derived({
    latest: undefined,
    span: stepTo(sampleCount),
    all: { from: 1, to: sampleCount },
  })
  const stretchName = $derived.by(() => {
    if (!selection) return 'latest'
    return selection.from === 1 && selection.to === sampleCount ? 'all' : 'span'
  })
  const asked = stable(() => selection ?? { latest: LATEST_COMMITS })
  const stretch: Stretch = $derived({ ...UNSPECIFIED, ...asked.current })
  const query = $derived(
    Object.fromEntries(Object.entries(asked.current).map(([name, value]) => [name, String(value)])),
  )
  const order = $derived(choice('order', ORDERS, 'damage'))
  const alert = $derived(order === 'damage' ? param('alert') : null)
  let rows = $state(LATEST_COMMITS)

  const stored = new Resource(
    async () => {
      const request = about(page, { ...query, order, rows: String(rows), ...(alert && { alert }) })
      return { stretch, ...(await answer(api.scans[':id'].ledger.$get(request))) }
    },
    () => jobs.revision,
  )
</script>

<div class="row">
  <Segmented
    label="Which commits"
    options={STRETCHES}
    value={stretchName}
    onchange={(chosen) => onselect(selections[chosen])}
  />
  <Segmented
    label="Order"
    options={ORDERS}
    value={order}
    onchange={(chosen) => setParams({ order: chosen, commit: null })}
  />
  {#if stored.value?.ledger}
    <DownloadLink
      label="Commits CSV"
      href={exportUrl([page.scan.id], viewOf(page), { list: 'commits', ...query })}
    />
  {/if}
</div>
<Loaded resource={stored}>
  {#snippet children({ ledger, stretch: shown })}
    {#if !ledger}
      {#key shown}<LedgerJob {page} stretch={shown} isLoading={stored.isLoading} />{/key}
    {:else if ledger.count === 0}
      <p class="muted">No commit lies between a sample and itself. Choose two different samples.</p>
    {:else}
      {#each ledger.warnings as { message, hint } (message)}<Notice {message} {hint} />{/each}
      <LedgerSummary
        {ledger}
        {order}
        ruler={page.trajectory.ruler}
        onwiden={stretchName === 'all' ? undefined : () => onfind(selections.all)}
      />
      <CommitTable {page} {ledger} sample={shown.to} />
      {#if ledger.count > ledger.rows.length}
        <p>
          <button class="link" onclick={() => (rows += LATEST_COMMITS)}>
            Show more ({ledger.count - ledger.rows.length})
          </button>
        </p>
      {/if}
    {/if}
  {/snippet}
</Loaded>
