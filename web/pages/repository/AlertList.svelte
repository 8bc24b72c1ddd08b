<script lang="ts">
  import type { Snippet } from 'svelte'
  import { ALERT_TITLES, type Alert } from '../../../core/changes/alert.ts'
  import { isoDate } from '../../../core/format.ts'
  import type { Trajectory } from '../../../core/trajectory/trajectory.ts'
  import Segmented from '../../components/Segmented.svelte'
  import { stepTo, type Selection } from './selection.ts'

  interface Props {
    trajectory: Trajectory
    onselect: (selection: Selection) => void
    children?: Snippet
  }

  const { trajectory, onselect, children }: Props = $props()

  const FIRST_SHOWN = 5
  const EMPTY = {
    open: 'Nothing needs attention: no alert is open.',
    event: 'No sudden jump happened between two samples.',
    resolved: 'No alert has been opened and then resolved.',
  }

  let status = $state<Alert['status']>('open')
  let limit = $state(FIRST_SHOWN)
  const withStatus = (wanted: Alert['status']): Alert[] =>
    trajectory.alerts.filter((alert) => alert.status === wanted)
  const listed = $derived(withStatus(status))
  const options = $derived({
    open: `Open ${withStatus('open').length}`,
    event: `Events ${withStatus('event').length}`,
    resolved: `Resolved ${withStatus('resolved').length}`,
  })
  const dateOf = (index: number): string => isoDate(trajectory.samples[index - 1]?.committedAtMs ?? 0)
</script>

<section class="card" aria-label="Alerts">
  <div class="head stack">
    <div class="row spread">
      <h2>Alerts, worst first</h2>
      {@render children?.()}
    </div>
    <div>
      <Segmented
        label="Alert status"
        {options}
        value={status}
        onchange={(chosen) => ((status = chosen), (limit = FIRST_SHOWN))}
      />
    </div>
  </div>
  <ol class="plain">
    {#each listed.slice(0, limit) as alert, position (position)}
      <li>
        <div class="row spread small">
          <span class={['tag', status === 'open' ? 'bad' : 'muted']}>{ALERT_TITLES[alert.kind]}</span>
          <button class="link" onclick={() => onselect(stepTo(alert.opened))}>
            {dateOf(alert.opened)}{alert.resolved ? ` to ${dateOf(alert.resolved)}` : ''}
          </button>
        </div>
        <p class="breakable">{alert.message}</p>
        {#if alert.place}<p class="muted breakable"><code>{alert.place.path}</code></p>{/if}
        {#if status !== 'resolved'}<p class="muted small">{alert.nextStep}</p>{/if}
      </li>
    {:else}
      <li class="muted">{EMPTY[status]}</li>
    {/each}
    {#if listed.length > limit}
      <li><button class="link" onclick={() => (limit += 50)}>Show more ({listed.length - limit})</button></li>
    {/if}
  </ol>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
  }
  .head {
    --gap: 8px;
    padding: 12px 16px;
  }
  ol {
    overflow-y: auto;
  }
  li {
    display: grid;
    gap: 4px;
    padding: 12px 16px;
    border-top: 1px solid var(--border);
  }
</style>
