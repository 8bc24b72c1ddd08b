<script lang="ts">
  import type { Snippet } from 'svelte'
  import { foldAlerts, type AlertStatus } from '../../../../core/detectors/alerts.ts'
  import { groupBy } from '../../../../core/model/collections.ts'
  import type { ShownAlert } from '../../../../core/text/alerts.ts'
  import type { ShownTrajectory } from '../../../../core/text/trajectory.ts'
  import type { Culprits } from '../../../../server/app/alerts.ts'
  import Segmented from '../../../components/Segmented.svelte'
  import type { Selection } from '../selection.ts'
  import AlertCard from './AlertCard.svelte'

  interface Props {
    trajectory: ShownTrajectory
    onselect: (selection: Selection) => void
    culprits?: Culprits
    /** Without it, as in an exported report, commits cannot be looked for. */
    onfind?: (alert: ShownAlert) => void
    /** What can be done with the alerts on one function, clone or metric. */
    actions?: Snippet<[[ShownAlert, ...ShownAlert[]]]>
    children?: Snippet
  }

  const { trajectory, onselect, culprits = {}, onfind, actions, children }: Props = $props()

  const FIRST_SHOWN = 5
  const MORE_SHOWN = 25
  const EMPTY: Record<AlertStatus, string> = {
    open: 'Nothing needs attention: no alert is open.',
    event: 'No sudden jump happened between two samples.',
    resolved: 'No alert has been opened and then resolved.',
    dismissed: 'No alert has been dismissed.',
  }

  let status = $state<AlertStatus>('open')
  let limit = $state(FIRST_SHOWN)
  const byStatus = $derived(groupBy(foldAlerts(trajectory.alerts), ([first]) => first.status))
  const listed = $derived(byStatus.get(status) ?? [])
  const countOf = (wanted: AlertStatus): number => byStatus.get(wanted)?.length ?? 0
  const options = $derived({
    open: `Open ${countOf('open')}`,
    event: `Events ${countOf('event')}`,
    resolved: `Resolved ${countOf('resolved')}`,
    dismissed: 'Dismissed',
  })

  function show(chosen: AlertStatus): void {
    status = chosen
    limit = FIRST_SHOWN
  }
</script>

<section class="card" aria-label="Alerts">
  <div class="head stack">
    <div class="row spread">
      <h2>Alerts, worst first</h2>
      {@render children?.()}
    </div>
    <div><Segmented label="Alert status" {options} value={status} onchange={show} isCompact /></div>
  </div>
  <ol class="plain lined">
    {#each listed.slice(0, limit) as alerts (alerts)}
      <li>
        <AlertCard {alerts} samples={trajectory.samples} {culprits} {onselect} {onfind}>
          {@render actions?.(alerts)}
        </AlertCard>
      </li>
    {:else}
      <li class="muted">{EMPTY[status]}</li>
    {/each}
    {#if listed.length > limit}
      <li>
        <button class="link" onclick={() => (limit += MORE_SHOWN)}>
          Show more ({listed.length - limit})
        </button>
      </li>
    {/if}
  </ol>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
  }
  .head {
    --gap: 6px;
    padding: 8px 16px 12px;
  }
  ol {
    overflow-y: auto;
  }
  ol > li {
    padding: 12px 16px 8px;
  }
</style>
