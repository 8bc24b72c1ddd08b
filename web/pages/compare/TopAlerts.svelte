<!-- Each scan's verdict and worst open alerts, the fastest slide first. -->
<script lang="ts">
  import { plural } from '../../../core/model/format.ts'
  import type { ScanVerdict } from '../../../server/app/comparison-page.ts'
  import ScanLink from './ScanLink.svelte'

  interface Props {
    verdicts: ScanVerdict[]
    scanCount: number
    onmore: (() => void) | undefined
  }

  const { verdicts, scanCount, onmore }: Props = $props()
</script>

<section class="card">
  <h2 class="padded">Verdicts and worst alerts</h2>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <ol class="plain" tabindex="0" aria-label="Verdicts">
    {#each verdicts as scan (scan)}
      <li class="padded breakable">
        <h3><ScanLink {scan} /></h3>
        <p>{scan.verdict}</p>
        {#each scan.warnings as message (message)}<p class="bad small">{message}</p>{/each}
        {#if scan.openAlerts > 0}
          <details class="muted small">
            <summary>{plural(scan.openAlerts, 'open alert')}</summary>
            <ul>
              {#each scan.topAlerts as { path, message }, position (position)}
                <li>
                  {message} <code>{path}</code>
                </li>
              {/each}
            </ul>
          </details>
        {/if}
      </li>
    {/each}
    {#if verdicts.length < scanCount}
      <li class="padded"><button class="button" onclick={onmore}>Show all {scanCount}</button></li>
    {/if}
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
