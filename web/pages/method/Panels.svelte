<script lang="ts">
  import { heldOutTests, TESTED_PANELS } from '../../../core/analysis/panels/held-out.ts'
  import { RANKED } from '../../../core/analysis/panels/standing.ts'
  import {
    capitalised,
    formatCount,
    formatPercent,
    formatRatio,
    formatSlope,
  } from '../../../core/model/format.ts'
  import { recordOf } from '../../../core/model/collections.ts'
  import { RULERS } from '../../../core/rulers/index.ts'
  import { PANEL_METRICS, type Member } from '../../../core/rulers/panels/member.ts'
  import { panelReference } from '../../../core/rulers/panels/panel-reference.ts'
  import {
    medianSlope,
    MEMBERS,
    PANEL_IDS,
    PANEL_NAMES,
    panelBy,
    type Panel,
  } from '../../../core/rulers/panels/panels.ts'
  import { deviationOf, meanOf, separationOf } from '../../../core/rulers/panels/statistics.ts'
  import { AUTHORS, GRADED_RATIOS } from '../../../core/rulers/reference.ts'
  import { RULER_IDS, type RulerId } from '../../../core/select/settings.ts'
  import { describeCloseness, describePooling } from '../../../core/text/panels.ts'
  import FigureTable from '../../components/FigureTable.svelte'
  import Segmented from '../../components/Segmented.svelte'

  let ruler = $state<RulerId>('review')

  const rulerNames = recordOf(RULER_IDS, (id) => capitalised(RULERS[id].name))
  const titles = ['', ...RANKED.map(({ name }) => name)]

  const tests = TESTED_PANELS.map((id) => ({ id, results: heldOutTests(MEMBERS, id) }))
  const testTitles = ['', 'Pairs', ...(tests[0]?.results.map(({ name }) => name) ?? [])]
  const testRows = tests.flatMap(({ id, results }) => {
    const pairs = results[0]?.pairs
    return pairs
      ? [[PANEL_NAMES[id], formatCount(pairs), ...results.map(({ share }) => formatPercent(share))]]
      : []
  })

  const spreadOf = (values: number[]): string =>
    `${formatRatio(meanOf(values))} ± ${formatRatio(deviationOf(values))}`

  const groupRows = (panel: Panel): string[][] => [
    ...AUTHORS.map((author) => [
      `${panelReference(panel).names[author]}: ${panel[author].length}`,
      ...GRADED_RATIOS.map((ratio) => spreadOf(panel[author].map((member) => member[ratio]))),
      ...PANEL_METRICS.map((metric) => formatSlope(medianSlope(panel[author], metric))),
    ]),
    ...(panel.pooled.length > 0 ? [] : [separationRow(panel)]),
  ]
  const separationRow = ({ human, agent }: Panel): string[] => [
    'Agent-built is higher in',
    ...RANKED.map(({ ofMember }) => formatPercent(separationOf(human.map(ofMember), agent.map(ofMember)))),
  ]
  const memberRow = (member: Member): string[] => [
    member.repository,
    ...GRADED_RATIOS.map((ratio) => formatRatio(member[ratio])),
    ...PANEL_METRICS.map((metric) => formatSlope(member.slopes[metric])),
    formatCount(member.lines),
    formatPercent(member.markedShare),
    member.date,
    capitalised(member.group) + (member.part === 'set-aside' ? ', set aside' : ''),
  ]
</script>

<section class="card padded stack" aria-label="Panels">
  <div>
    <h2>Panels</h2>
    <p>
      Public projects scored by this same engine, over their whole histories. The human ones stop before
      October 2022, before chat models wrote code. The agent-built ones say so themselves, or two thirds of
      their commits carry an agent's mark; they are kept apart from the paper's agent runs, which had no
      review. The review ruler's grade rests on their means. With the paper's ruler, choose <em>Panel</em> above
      the charts to hold code against them.
    </p>
  </div>
  <div>
    <h3>How often an agent-built project scores above a human one</h3>
    <FigureTable label="Set-aside pairs" titles={testTitles} rows={testRows} />
    <p class="muted small">
      Over the third of the projects on which no rule was tuned, graded on the means of the others. A tie
      counts half, so a coin gets 50%. With other projects a share can be ten points lower. The groups
      overlap: a score does not tell who wrote the code.
    </p>
  </div>
  <div class="row">
    <Segmented label="Panels by" options={rulerNames} value={ruler} onchange={(chosen) => (ruler = chosen)} />
  </div>
  {#each PANEL_IDS as id (id)}
    {const panel = $derived(panelBy(ruler, id))}
    {const own = $derived(MEMBERS[ruler].filter((member) => member.panel === id))}
    <div>
      <h3>{id === 'other' ? 'Other languages' : panel.name}</h3>
      <FigureTable label="{panel.name} panel" {titles} rows={groupRows(panel)} />
      <p class="muted small">
        {describePooling(panel)}
        {ruler === 'review' ? describeCloseness(panelReference(panel)) : ''}
      </p>
      {#if own.length > 0}
        <details>
          <summary class="muted small">Its {own.length} projects</summary>
          <FigureTable
            label="{panel.name} projects"
            class="small"
            titles={[...titles, 'Lines', 'Marked commits', 'Up to', 'Group']}
            rows={own.map(memberRow)}
          />
        </details>
      {/if}
    </div>
  {/each}
  <p class="muted small">
    Levels are the mean ± one standard deviation, and slopes are medians. “Higher in” is over all pairs of one
    project from each group: 50% means that the groups do not separate. They are small, were not drawn at
    random, and differ in age and purpose too, so they are only a rough guide.
  </p>
</section>
