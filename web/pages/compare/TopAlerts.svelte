<!-- Each scan's verdict and worst open alerts, the fastest slide first. -->
<script lang="ts">
  import { plural } from '../../../core/model/format.ts'
  import type { ComparedScan } from '../../../server/app/comparison.ts'
  import ScanLink from './ScanLink.svelte'

  const { scans }: { scans: ComparedScan[] } = $props()
</script>

<section class="card">
  <h2 class="padded">Verdicts and worst alerts</h2>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <ol class="plain" tabindex="0" aria-label="Verdicts">
    {#each scans.toSorted((a, b) => b.slide - a.slide) as scan (scan)}
      <li class="padded breakable">
        <h3><ScanLink {scan} /></h3>
        <p>{scan.verdict}</p>
        {#each scan.warnings as { message } (message)}<p class="bad small">{message}</p>{/each}
        {#if scan.openAlerts > 0}
          <details class="muted small">
            <summary>{plural(scan.openAlerts, 'open alert')}</summary>
            <ul>
              {#each scan.topAlerts as { place, message }, position (position)}
                <li>
                  {message} <code>{place?.path}</code>
                </li>
              {/each}
            </ul>
          </details>
        {/if}
      </li>
    {/each}
  </ol>
</section>

<style>
  ol {
    max-height: 530px;
    overflow-y: auto;
  }
  ol > li {
    padding-block: 10px;
    border-top: 1px solid var(--border);
  }
  ul {
    padding-left: 18px;
  }
</style>
