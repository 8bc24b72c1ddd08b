<!-- What a stretch of commits added in all, and at what rate in marked and unmarked ones. -->
<script lang="ts">
  import type { Rates } from '../../../../core/analysis/ledger/rows.ts'
  import { LEAST_FOR_A_RATE } from '../../../../core/analysis/trajectory/rates.ts'
  import { formatCount, formatRatio, listOf, plural, signed } from '../../../../core/model/format.ts'
  import { RULERS } from '../../../../core/rulers/index.ts'
  import { AMOUNT_IDS, RATIO_AMOUNTS, RATIO_IDS } from '../../../../core/rulers/metrics/index.ts'
  import type { RulerId } from '../../../../core/select/settings.ts'
  import type { LedgerOrder, LedgerView } from '../../../../server/app/ledger.ts'
  import FigureTable from '../../../components/FigureTable.svelte'
  import { deltaName } from '../../../format.ts'

  interface Props {
    ledger: LedgerView
    order: LedgerOrder
    ruler: RulerId
    /** Left out where there is no wider stretch. */
    onwiden: (() => void) | undefined
  }

  const { ledger, order, ruler, onwiden }: Props = $props()

  const { count, total, rates, unit } = $derived(ledger)
  const { metrics } = $derived(RULERS[ruler])
  const titles = $derived([
    'Per 1,000 lines added',
    ...RATIO_IDS.map((id) => deltaName(metrics[id])),
    'Commits',
    'Lines added',
  ])
  const rowOf = (name: string, { commits, added, perThousandLines: rate }: Rates['marked']): string[] => [
    name,
    ...RATIO_AMOUNTS.map(
      (amount) => `${rate ? formatRatio(rate[amount], 1) : 'too few'} (${formatCount(added[amount])})`,
    ),
    formatCount(commits),
    formatCount(added.lines),
  ]
  const rows = $derived([rowOf('Agent-marked', rates.marked), rowOf('Unmarked', rates.unmarked)])
</script>

<div class="columns">
  <div>
    <p>
      <strong>{plural(count, 'first-parent commit')}</strong> changed source:
      {listOf(AMOUNT_IDS.map((id) => `${signed(total[metrics[id].numerator])} ${metrics[id].unit}`))}.
    </p>
    <p class="muted small">
      A merge stands for its whole branch.
      {#if unit}
        First come those that added the most to the alert: {unit}.
      {:else if order === 'damage'}
        First come those that added the most flagged lines and {metrics.erosion.unit}, weighed as the grade
        weighs them.
      {/if}
    </p>
  </div>
  <div>
    <FigureTable label="Rates" class="small tight wide" {titles} {rows} />
    <p class="muted small">
      Totals are in brackets. A rate takes {LEAST_FOR_A_RATE.commits} commits and {formatCount(
        LEAST_FOR_A_RATE.lines,
      )} lines.
      {#if onwiden && !(rates.marked.perThousandLines && rates.unmarked.perThousandLines)}
        <button class="link" onclick={onwiden}>Widen to the whole range</button>
      {/if}
    </p>
  </div>
</div>

<style>
  .columns {
    --columns: minmax(0, 1fr) 560px;
    gap: 12px 40px;
  }
</style>
