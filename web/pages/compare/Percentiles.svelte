<!-- Each scan in the panel of its own main language. -->
<script lang="ts">
  import { PANELS } from '../../../core/analysis/panels/panels.ts'
  import { RANKED } from '../../../core/analysis/panels/standing.ts'
  import { formatCount } from '../../../core/model/format.ts'
  import { PERCENTILE_NOTE } from '../../../core/text/panels.ts'
  import type { ComparedScan } from '../../../server/app/comparison.ts'
  import Scroller from '../../components/Scroller.svelte'
  import ScanLink from './ScanLink.svelte'

  const { scans }: { scans: ComparedScan[] } = $props()
</script>

<section class="card padded stack">
  <div>
    <h2>Percentiles in the panel</h2>
    <p class="muted small">{PERCENTILE_NOTE}</p>
  </div>
  <Scroller label="Percentiles">
    <table>
      <thead>
        <tr>
          <th>Repository</th>
          <th>Panel</th>
          {#each RANKED as { name } (name)}<th class="number">{name}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each scans as scan (scan)}
          {const { standing } = $derived(scan)}
          <tr>
            <th scope="row" class="nowrap"><ScanLink {scan} /></th>
            {#if standing}
              <td>{PANELS[standing.panel].name}</td>
              {#each standing.percentiles as { name, percentile } (name)}
                <td class="number">{formatCount(percentile)}</td>
              {/each}
            {:else}
              <td class="muted" colspan={RANKED.length + 1}>None for its main language</td>
            {/if}
          </tr>
        {/each}
      </tbody>
    </table>
  </Scroller>
</section>
