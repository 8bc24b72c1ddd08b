<!-- When agents arrived in each scan, and how its code changed per commit before and after. -->
<script lang="ts">
  import type { Pace } from '../../../core/analysis/trajectory/pace.ts'
  import { formatCount, formatPercent, isoDate, listOf } from '../../../core/model/format.ts'
  import { AMOUNTS } from '../../../core/rulers/metrics/index.ts'
  import { formatPace, MARKS_CAVEAT } from '../../../core/text/agents.ts'
  import type { BriefScan } from '../../../server/app/comparison-page.ts'
  import FigureTable from '../../components/FigureTable.svelte'
  import { deltaName } from '../../format.ts'

  const { scans }: { scans: BriefScan[] } = $props()

  const undrawn = $derived(scans.flatMap(({ label, arrival }) => (arrival ? [] : label)))
  const rows = $derived(
    scans.flatMap(({ label, arrival }) => {
      if (!arrival) return []
      const change = (figureOf: (pace: Pace | null) => string): string =>
        `${figureOf(arrival.before)} → ${figureOf(arrival.after)}`
      const paces = AMOUNTS.map(({ delta }) => change((pace) => (pace ? formatPace(pace[delta]) : 'none')))
      const commits = change((pace) => formatCount(pace?.commits ?? 0))
      return [[label, isoDate(arrival.atMs), formatPercent(arrival.markedShare), ...paces, commits]]
    }),
  )
  const perCommit = AMOUNTS.map((amount) => `${deltaName(amount)} per commit`)
  const titles = [
    'Before → after agents arrived',
    'Steady use began',
    'Agent-marked',
    ...perCommit,
    'Commits',
  ]
</script>

<FigureTable label="Before and after agents arrived" class="small" {titles} {rows} />
<p class="muted small breakable">
  The axis counts days from where steady use began in each.
  {#if undrawn.length > 0}Not drawn, for lack of steady use: {listOf(undrawn)}.{/if}
  {MARKS_CAVEAT}
</p>
