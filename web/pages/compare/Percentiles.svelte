<!-- Each scan in the panel of its own main language. -->
<script lang="ts">
  import { RANKED } from '../../../core/analysis/panels/standing.ts'
  import { formatCount } from '../../../core/model/format.ts'
  import { PANEL_NAMES } from '../../../core/rulers/panels/panels.ts'
  import type { RulerId } from '../../../core/select/settings.ts'
  import { PERCENTILE_NOTES } from '../../../core/text/panels.ts'
  import type { BriefScan } from '../../../server/app/comparison-page.ts'
  import FigureTable from '../../components/FigureTable.svelte'
  import ScanLink from './ScanLink.svelte'

  const { scans, ruler }: { scans: BriefScan[]; ruler: RulerId } = $props()

  const titles = ['Repository', 'Panel', ...RANKED.map(({ name }) => name)]
  const rowOf = ({ label, panel, percentiles }: BriefScan): string[] => [
    label,
    panel ? PANEL_NAMES[panel] : 'None: it has no code',
    ...RANKED.map((_, position) => formatCount(percentiles[position] ?? null)),
  ]
</script>

<section class="card padded stack">
  <div>
    <h2>Percentiles in the panel</h2>
    <p class="muted small">{PERCENTILE_NOTES[ruler]}</p>
  </div>
  <FigureTable label="Percentiles" {titles} rows={scans.map(rowOf)}>
    {#snippet nameAt(position)}<ScanLink scan={scans[position] as BriefScan} />{/snippet}
  </FigureTable>
</section>
