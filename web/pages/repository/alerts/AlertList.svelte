<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { AlertPage, AlertQuery } from '../../../../core/analysis/trajectory/alert-pages.ts'
  import type { AlertStatus } from '../../../../core/detectors/alerts.ts'
  import { DETECTORS, type AlertKind } from '../../../../core/detectors/index.ts'
  import type { ShownAlert } from '../../../../core/text/alerts.ts'
  import Segmented from '../../../components/Segmented.svelte'

  interface Props {
    query: AlertQuery
    found: AlertPage<ShownAlert>
    /** Draws the alerts on one function, clone or metric. */
    card: Snippet<[[ShownAlert, ...ShownAlert[]]]>
    children?: Snippet
  }

  let { query = $bindable(), found, card, children }: Props = $props()

  const EMPTY: Record<AlertStatus, string> = {
    open: 'Nothing needs attention: no alert is open.',
    event: 'No sudden jump happened between two samples.',
    resolved: 'No alert has been opened and then resolved.',
    dismissed: 'No alert has been dismissed.',
  }

  const { groups, page, pages, counts, kinds } = $derived(found)
  const options = $derived({
    open: `Open ${counts.open}`,
    event: `Events ${counts.event}`,
    resolved: `Resolved ${counts.resolved}`,
    dismissed: 'Dismissed',
  })

  function ask(changes: Partial<AlertQuery>): void {
    query = { ...query, page: 1, ...changes }
  }
</script>

<section id="alerts" class="card" aria-label="Alerts" tabindex="-1">
  <div class="head stack">
    <div class="row spread">
      <h2>Alerts, the newest first</h2>
      {@render children?.()}
    </div>
    <div>
      <Segmented
        label="Alert status"
        {options}
        value={query.status}
        onchange={(status) => ask({ status })}
        isCompact
      />
    </div>
    {#if kinds.length > 0}
      <div class="bar small">
        <input
          class="field"
          type="search"
          aria-label="Search the alerts"
          placeholder="Path or name"
          oninput={({ currentTarget }) => ask({ search: currentTarget.value })}
        />
        <select
          class="field"
          aria-label="Kind of alert"
          onchange={({ currentTarget }) =>
            ask({ kind: (currentTarget.value || undefined) as AlertKind | undefined })}
        >
          <option value="">All kinds</option>
          {#each kinds as kind (kind)}<option value={kind}>{DETECTORS[kind].title}</option>{/each}
        </select>
      </div>
    {/if}
  </div>
  <ol class="plain lined">
    {#each groups as alerts (`${alerts[0].key} ${alerts[0].id} ${alerts[0].status}`)}
      <li>{@render card(alerts)}</li>
    {:else}
      <li class="muted">{query.search || query.kind ? 'No alert matches.' : EMPTY[query.status]}</li>
    {/each}
  </ol>
  {#if pages > 1}
    <nav class="bar spread small" aria-label="Pages of alerts">
      <button
        class="button quiet"
        aria-disabled={page === 1}
        onclick={() => ask({ page: Math.max(page - 1, 1) })}
      >
        Newer
      </button>
      <span class="muted" role="status">{page} of {pages}</span>
      <button class="button quiet" aria-disabled={page === pages} onclick={() => ask({ page: page + 1 })}>
        Older
      </button>
    </nav>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    outline: none;
  }
  .head {
    --gap: 6px;
    padding: 8px 16px 12px;
  }
  .field {
    flex: 1 1 0;
    min-height: 28px;
    padding-block: 2px;
  }
  ol {
    flex: 1;
    overflow-y: auto;
  }
  ol > li {
    padding: 12px 16px 8px;
  }
  nav {
    padding: 4px 8px;
    border-top: 1px solid var(--border);
  }
  [aria-disabled='true'] {
    opacity: 0.5;
    pointer-events: none;
  }
</style>
