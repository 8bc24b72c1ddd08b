<!-- The alerts on one function, clone or metric, told as one story. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Sample } from '../../../../core/analysis/trajectory/samples.ts'
  import { isoDate } from '../../../../core/model/format.ts'
  import type { ShownAlert } from '../../../../core/text/alerts.ts'
  import type { Culprits } from '../../../../server/app/alerts.ts'
  import { stepTo, type Selection } from '../selection.ts'
  import AlertOrigin from './AlertOrigin.svelte'

  interface Props {
    alerts: [ShownAlert, ...ShownAlert[]]
    samples: Sample[]
    culprits: Culprits
    onselect: (selection: Selection) => void
    onfind: ((alert: ShownAlert) => void) | undefined
    children: Snippet
  }

  const { alerts, samples, culprits, onselect, onfind, children }: Props = $props()

  const [{ status, place, message, nextStep, reason }] = $derived(alerts)
  const opened = $derived(Math.min(...alerts.map((alert) => alert.opened)))
</script>

<article class="breakable">
  <div class="row small">
    {#each new Set(alerts.map(({ title }) => title)) as title (title)}
      <span class={['tag', status === 'open' ? 'bad' : 'muted']}>{title}</span>
    {/each}
  </div>
  <p>{message}</p>
  <p class="muted small">
    {#if place}{place.path}{place.line === null ? '' : `:${place.line}`} ·{/if}
    <button class="link nowrap" title="Show what changed then" onclick={() => onselect(stepTo(opened))}>
      {status === 'open' ? 'since' : 'at'}
      {isoDate(samples[opened - 1]?.committedAtMs ?? 0)}
    </button>
  </p>
  <AlertOrigin alert={alerts[0]} {samples} {culprits} {onfind} />
  {#if reason}
    <p class="small">Dismissed: {reason}</p>
  {:else if status !== 'resolved'}
    <p class="muted small">
      {nextStep}
    </p>
  {/if}
  <details class="small">
    <summary class="muted">
      {alerts.length > 1 ? `The story of all ${alerts.length} alerts` : 'Its story'}
    </summary>
    {#each alerts as alert, position (position)}
      <p>
        {position > 0 ? `${alert.message} ${alert.nextStep}` : ''}
        <span class="muted">{(culprits[alert.key] ?? alert).story}</span>
      </p>
      {#if position > 0}<AlertOrigin {alert} {samples} {culprits} {onfind} />{/if}
    {/each}
  </details>
  {@render children()}
</article>

<style>
  article {
    display: grid;
    gap: 4px;
  }
  .row {
    gap: 4px;
  }
  details p {
    margin-top: 4px;
  }
</style>
