<!-- What a stretch of commits added in all, and at what rate in marked and unmarked ones. -->
<script lang="ts">
  import { LEAST_FOR_A_RATE } from '../../../../core/analysis/ledger/rates.ts'
  import { formatCount, formatRatio, listOf, plural, signed } from '../../../../core/model/format.ts'
  import { AMOUNTS, METRICS, RATIO_AMOUNTS, RATIO_IDS } from '../../../../core/rulers/metrics/index.ts'
  import type { LedgerOrder, LedgerView } from '../../../../server/app/ledger.ts'
  import Scroller from '../../../components/Scroller.svelte'
  import { deltaName } from '../../../format.ts'

  const { ledger, order }: { ledger: LedgerView; order: LedgerOrder } = $props()

  const { count, total, rates, unit } = $derived(ledger)
  const classes = $derived(Object.entries({ 'Agent-marked': rates.marked, Unmarked: rates.unmarked }))
</script>

<div class="summary">
  <div>
    <p>
      <strong>{plural(count, 'first-parent commit')}</strong> changed source:
      {listOf(AMOUNTS.map(({ numerator, unit }) => `${signed(total[numerator])} ${unit}`))}.
    </p>
    <p class="muted small">
      A merge stands for its whole branch.
      {#if unit}
        First come those that added the most to the alert: {unit}.
      {:else if order === 'damage'}
        First come those that added the most flagged lines and high-CC mass, weighed as the grade weighs them.
      {/if}
    </p>
  </div>
  <Scroller label="Rates">
    <table class="small tight">
      <thead>
        <tr>
          <th>Per 1,000 lines added</th>
          {#each RATIO_IDS as id (id)}<th class="number">{deltaName(METRICS[id])}</th>{/each}
          <th class="number">Commits</th>
          <th class="number">Lines added</th>
        </tr>
      </thead>
      <tbody>
        {#each classes as [name, { commits, added, perThousandLines }] (name)}
          <tr>
            <th scope="row" class="muted">{name}</th>
            {#each RATIO_AMOUNTS as figure, column (column)}
              <td class="number">
                {#if perThousandLines}<strong>{formatRatio(perThousandLines[figure], 1)}</strong>{:else}too
                  few{/if}
                <span class="muted">({formatCount(added[figure])})</span>
              </td>
            {/each}
            <td class="number">{formatCount(commits)}</td>
            <td class="number">{formatCount(added.lines)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="muted small">
      Totals are in brackets. A rate takes {LEAST_FOR_A_RATE.commits} commits and {formatCount(
        LEAST_FOR_A_RATE.lines,
      )} lines.
    </p>
  </Scroller>
</div>

<style>
  .summary {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px 40px;
  }
  strong {
    font-weight: 600;
  }
  table {
    width: 100%;
    max-width: none;
    margin-bottom: 2px;
  }
  .number {
    --inset: 12px;
  }
  @media (min-width: 1100px) {
    .summary {
      grid-template-columns: minmax(0, 1fr) 560px;
    }
  }
</style>
