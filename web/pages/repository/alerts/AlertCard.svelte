<!-- The alerts on one function, clone or metric, told as one story. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Sample } from '../../../../core/analysis/trajectory/samples.ts'
  import { whenOf } from '../../../../core/model/format.ts'
  import type { ShownAlert } from '../../../../core/text/alerts.ts'
  import { stepTo, type Selection } from '../selection.ts'

  interface Props {
    alerts: [ShownAlert, ...ShownAlert[]]
    samples: Sample[]
    onselect: (selection: Selection) => void
    /** Draws the commit that opened one of them. */
    origin: Snippet<[ShownAlert]>
    children?: Snippet
  }

  const { alerts, samples, onselect, origin, children }: Props = $props()

  const [{ status, place, message, reason, edited, cause, opened }] = $derived(alerts)
  const start = $derived(cause ?? samples[opened - 1])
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
      {cause && status === 'open' ? 'since' : 'first seen'}
      {start && whenOf(start)}
    </button>
    {edited}
  </p>
  {@render origin(alerts[0])}
  {#if reason}<p class="small">Dismissed: {reason}</p>{/if}
  <details class="small">
    <summary class="muted">
      {alerts.length > 1 ? `The story of all ${alerts.length} alerts` : 'Its story'}
    </summary>
    {#each alerts as alert, position (position)}
      <p>
        {position > 0 ? alert.message : ''}
        <span class="muted">{alert.story}</span>
        {status === 'resolved' ? '' : alert.nextStep}
      </p>
      {#if position > 0}{@render origin(alert)}{/if}
    {/each}
  </details>
  {@render children?.()}
</article>

<style>
  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
  }
  .row {
    gap: 4px;
  }
  button {
    margin-right: 6px;
  }
  details p {
    margin-top: 4px;
  }
</style>
