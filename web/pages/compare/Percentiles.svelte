<!-- Each scan in the panel of its own main language. -->
<script lang="ts">
  import { RANKED } from '../../../core/analysis/panels/standing.ts'
  import { formatCount } from '../../../core/model/format.ts'
  import { PANEL_NAMES } from '../../../core/rulers/panels/panels.ts'
  import { PERCENTILE_NOTES } from '../../../core/text/panels.ts'
  import type { ComparedScan } from '../../../server/app/comparison.ts'
  import FigureTable from '../../components/FigureTable.svelte'
  import ScanLink from './ScanLink.svelte'

  const { scans }: { scans: ComparedScan[] } = $props()

  const titles = ['Repository', 'Panel', ...RANKED.map(({ name }) => name)]
  const rowOf = ({ label, standing }: ComparedScan): string[] => [
    label,
    standing ? PANEL_NAMES[standing.panel] : 'None: it has no code',
    ...RANKED.map((_, position) => formatCount(standing?.percentiles[position]?.percentile ?? null)),
  ]
</script>

<section class="card padded stack">
  <div>
    <h2>Percentiles in the panel</h2>
    <p class="muted small">{PERCENTILE_NOTES[scans[0]?.ruler ?? 'paper']}</p>
  </div>
  <FigureTable label="Percentiles" {titles} rows={scans.map(rowOf)}>
    {#snippet nameAt(position)}<ScanLink scan={scans[position] as ComparedScan} />{/snippet}
  </FigureTable>
</section>
