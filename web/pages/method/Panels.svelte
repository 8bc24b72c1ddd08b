<script lang="ts">
  import { PANEL_METRICS, type Member } from '../../../core/analysis/panels/member.ts'
  import { ALL_PANELS, medianSlope, type Panel } from '../../../core/analysis/panels/panels.ts'
  import { panelReference } from '../../../core/analysis/panels/reference.ts'
  import { RANKED } from '../../../core/analysis/panels/standing.ts'
  import { deviationOf, meanOf, separationOf } from '../../../core/analysis/panels/statistics.ts'
  import { formatCount, formatPercent, formatRatio, formatSlope } from '../../../core/model/format.ts'
  import { AUTHORS, GRADED_RATIOS } from '../../../core/rulers/reference.ts'
  import FigureTable from '../../components/FigureTable.svelte'

  const spreadOf = (values: number[]): string =>
    `${formatRatio(meanOf(values))} ± ${formatRatio(deviationOf(values))}`

  const titles = ['', ...RANKED.map(({ name }) => name)]

  const groupRows = (panel: Panel): string[][] => [
    ...AUTHORS.map((author) => [
      `${panelReference(panel).names[author]} (${panel[author].length})`,
      ...GRADED_RATIOS.map((ratio) => spreadOf(panel[author].map((member) => member[ratio]))),
      ...PANEL_METRICS.map((metric) => formatSlope(medianSlope(panel[author], metric))),
    ]),
    [
      'Agent-marked is higher in',
      ...RANKED.map(({ ofMember }) =>
        formatPercent(separationOf(panel.human.map(ofMember), panel.agent.map(ofMember))),
      ),
    ],
  ]
  const memberRow = (member: Member, group: string): string[] => [
    member.repository,
    ...GRADED_RATIOS.map((ratio) => formatRatio(member[ratio])),
    ...PANEL_METRICS.map((metric) => formatSlope(member.slopes[metric])),
    formatCount(member.lines),
    formatPercent(member.markedShare),
    member.date,
    group,
  ]
</script>

<section class="card padded stack" aria-label="Panels">
  <div>
    <h2>Panels</h2>
    <p>
      Public repositories scored by this same engine, over their whole histories and with their tests. The
      human ones stop before October 2022, before chat models wrote code. In the agent-marked ones, a third or
      more of the commits carry an agent's mark; they are kept apart from the paper's agent runs, which had no
      review. Choose
      <em>Panel</em> above the charts to hold code against them. Other languages have no panel.
    </p>
  </div>
  {#each ALL_PANELS as panel (panel.name)}
    {const { names } = $derived(panelReference(panel))}
    <div>
      <h3>{panel.name} <span class="muted small">engine {panel.engine}</span></h3>
      <FigureTable label="{panel.name} panel" {titles} rows={groupRows(panel)} />
      <details>
        <summary class="muted small">Its {panel.human.length + panel.agent.length} repositories</summary>
        <FigureTable
          label="{panel.name} repositories"
          class="small"
          titles={[...titles, 'Lines', 'Marked commits', 'Up to', 'Group']}
          rows={AUTHORS.flatMap((author) => panel[author].map((member) => memberRow(member, names[author])))}
        />
      </details>
    </div>
  {/each}
  <p class="muted small">
    Levels are the mean ± one standard deviation, and slopes are medians. “Higher in” is over all pairs of one
    repository from each group: 50% means that the groups do not separate. They are small, were not drawn at
    random, and differ in age and size too, so they are only a rough guide.
  </p>
</section>
