<!-- A stored scan's alerts, a page at a time from the server. -->
<script lang="ts">
  import type { Cause } from '../../../../core/analysis/causes/cause.ts'
  import { FIRST_ALERTS } from '../../../../core/analysis/trajectory/alert-pages.ts'
  import type { ShownAlert } from '../../../../core/text/alerts.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import JobProgress from '../../../components/JobProgress.svelte'
  import Notice from '../../../components/Notice.svelte'
  import { answer, api } from '../../../state/api.ts'
  import { jobs } from '../../../state/jobs.svelte.ts'
  import { Action, Resource } from '../../../state/resource.svelte.ts'
  import { about, viewOf } from '../scan-request.ts'
  import type { Selection } from '../selection.ts'
  import TestAlertsToggle from '../TestAlertsToggle.svelte'
  import AlertActions from './AlertActions.svelte'
  import AlertCard from './AlertCard.svelte'
  import AlertList from './AlertList.svelte'
  import AlertOrigin from './AlertOrigin.svelte'

  interface Props {
    page: ScanView
    /** Tells the charts which alerts to mark. */
    onview: (alerts: ShownAlert[]) => void
    onselect: (selection: Selection) => void
    oncommit: (cause: Cause) => void
    /** Ranks the commits of its stretch by what each added to it. */
    onrank: (alert: ShownAlert) => void
    ondismiss: () => void
  }

  const { page, onview, onselect, oncommit, onrank, ondismiss }: Props = $props()

  let query = $state.raw(FIRST_ALERTS)
  const found = new Resource(
    () => {
      const { status, kind, search = '' } = query
      const request = about(page, { status, search, page: String(query.page), ...(kind && { kind }) })
      return answer(api.scans[':id'].alerts.$get(request))
    },
    () => jobs.revision,
  )
  $effect(() => onview(found.value?.groups.flat() ?? []))

  const action = new Action()
  const find = ({ id }: ShownAlert): Promise<void> =>
    action.run(() => jobs.startCauses(page.scan.id, [id], viewOf(page)))

  /** Its card is about to leave the list, and the focus must not go with it. */
  function afterDismissal(): void {
    document.getElementById('alerts')?.focus({ preventScroll: true })
    ondismiss()
  }
</script>

{#snippet origin(alert: ShownAlert)}
  {const job = $derived(jobs.causesOf(page.scan.id, alert.id))}
  {#if alert.cause}
    <AlertOrigin cause={alert.cause} site={page.scan.facts.site} {oncommit} />
  {:else if job?.state === 'done' && !found.isLoading}
    <p class="muted small">
      No one commit opened it.
      <button class="link" onclick={() => onrank(alert)}>Rank the commits</button>
    </p>
  {:else if job?.state === 'running'}
    <p class="muted small" role="status">Looking for the commit…</p>
  {:else if page.scan.head}
    {#if job}<JobProgress {job} />{/if}
    <p class="actions small"><button class="link" onclick={() => find(alert)}>Find the commit</button></p>
  {/if}
{/snippet}

{#if found.value}
  <AlertList bind:query found={found.value}>
    {#snippet card(alerts)}
      <AlertCard {alerts} samples={page.trajectory.samples} {onselect} {origin}>
        <AlertActions {page} {alerts} onchange={afterDismissal} />
      </AlertCard>
    {/snippet}
    <TestAlertsToggle filters={page.filters} label="In tests too" />
    {#if action.problem}<Notice tone="error" {...action.problem} />{/if}
  </AlertList>
{:else if found.problem && !jobs.problem}
  <Notice tone="error" {...found.problem}>
    <button class="button" onclick={found.reload}>Retry</button>
  </Notice>
{/if}
