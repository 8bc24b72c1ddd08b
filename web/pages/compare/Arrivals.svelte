<!-- When agents arrived in each scan, and how its code changed per commit before and after. -->
<script lang="ts">
  import { markedShare } from '../../../core/analysis/agents/incoming.ts'
  import { formatCount, formatPercent, isoDate, listOf } from '../../../core/model/format.ts'
  import { AMOUNTS } from '../../../core/rulers/metrics/index.ts'
  import { formatPace, MARKS_CAVEAT } from '../../../core/text/agents.ts'
  import type { ComparedScan } from '../../../server/app/comparison.ts'
  import Scroller from '../../components/Scroller.svelte'
  import { deltaName } from '../../format.ts'

  const { scans }: { scans: ComparedScan[] } = $props()

  const undrawn = $derived(scans.flatMap(({ label, agents }) => (agents.arrival ? [] : label)))
</script>

<Scroller label="Before and after agents arrived">
  <table class="small">
    <thead>
      <tr>
        <th>Before → after agents arrived</th>
        <th>Steady use began</th>
        <th class="number">Agent-marked</th>
        {#each AMOUNTS as figure (figure)}<th class="number">{deltaName(figure)} per commit</th>{/each}
        <th class="number">Commits</th>
      </tr>
    </thead>
    <tbody>
      {#each scans as { label, agents }, position (position)}
        {const sides = $derived([agents.before, agents.after])}
        {#if agents.arrival}
          <tr>
            <th scope="row">{label}</th>
            <td>{isoDate(agents.arrival.committedAtMs)}</td>
            <td class="number">{formatPercent(markedShare(agents))}</td>
            {#each AMOUNTS as figure (figure)}
              <td class="number">
                {sides.map((pace) => (pace ? formatPace(pace[figure.delta]) : 'none')).join(' → ')}
              </td>
            {/each}
            <td class="number">{sides.map((pace) => formatCount(pace?.commits ?? 0)).join(' → ')}</td>
          </tr>
        {/if}
      {/each}
    </tbody>
  </table>
</Scroller>
<p class="muted small breakable">
  The axis counts days from where steady use began in each.
  {#if undrawn.length > 0}Not drawn, for lack of steady use: {listOf(undrawn)}.{/if}
  {MARKS_CAVEAT}
</p>
