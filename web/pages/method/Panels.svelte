<script lang="ts">
  import { PANEL_METRICS, type Member } from '../../../core/analysis/panels/member.ts'
  import { ALL_PANELS, medianSlope } from '../../../core/analysis/panels/panels.ts'
  import { panelReference } from '../../../core/analysis/panels/reference.ts'
  import { RANKED } from '../../../core/analysis/panels/standing.ts'
  import { deviationOf, meanOf, separationOf } from '../../../core/analysis/panels/statistics.ts'
  import { formatCount, formatPercent, formatRatio, formatSlope } from '../../../core/model/format.ts'
  import { AUTHORS, GRADED_RATIOS } from '../../../core/rulers/references.ts'
  import Scroller from '../../components/Scroller.svelte'

  const spreadOf = (values: number[]): string =>
    `${formatRatio(meanOf(values))} ± ${formatRatio(deviationOf(values))}`

  // Both are in the order of RANKED.
  const figuresOfGroup = (members: Member[]): string[] => [
    ...GRADED_RATIOS.map((ratio) => spreadOf(members.map((member) => member[ratio]))),
    ...PANEL_METRICS.map((metric) => formatSlope(medianSlope(members, metric))),
  ]
  const figuresOf = (member: Member): string[] => [
    ...GRADED_RATIOS.map((ratio) => formatRatio(member[ratio])),
    ...PANEL_METRICS.map((metric) => formatSlope(member.slopes[metric])),
  ]
</script>

{#snippet head(titles: string[])}
  <thead>
    <tr>
      <td></td>
      {#each [...RANKED.map(({ name }) => name), ...titles] as title (title)}
        <th class="number">
          {title}
        </th>
      {/each}
    </tr>
  </thead>
{/snippet}

{#snippet row(title: string, figures: string[])}
  <tr>
    <th scope="row" class="nowrap">{title}</th>
    {#each figures as figure, column (column)}<td class="number">{figure}</td>{/each}
  </tr>
{/snippet}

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
      <Scroller label="{panel.name} panel">
        <table>
          {@render head([])}
          <tbody>
            {#each AUTHORS as author (author)}
              {@render row(`${names[author]} (${panel[author].length})`, figuresOfGroup(panel[author]))}
            {/each}
            {@render row(
              'Agent-marked is higher in',
              RANKED.map(({ ofMember }) =>
                formatPercent(separationOf(panel.human.map(ofMember), panel.agent.map(ofMember))),
              ),
            )}
          </tbody>
        </table>
      </Scroller>
      <details>
        <summary class="muted small">Its {panel.human.length + panel.agent.length} repositories</summary>
        <Scroller label="{panel.name} repositories">
          <table class="small">
            {@render head(['Lines', 'Marked commits', 'Up to', 'Group'])}
            <tbody>
              {#each AUTHORS as author (author)}
                {#each panel[author] as member (member.repository)}
                  {@render row(member.repository, [
                    ...figuresOf(member),
                    formatCount(member.lines),
                    formatPercent(member.markedShare),
                    member.date,
                    names[author],
                  ])}
                {/each}
              {/each}
            </tbody>
          </table>
        </Scroller>
      </details>
    </div>
  {/each}
  <p class="muted small">
    Levels are the mean ± one standard deviation, and slopes are medians. “Higher in” is over all pairs of one
    repository from each group: 50% means that the groups do not separate. They are small, were not drawn at
    random, and differ in age and size too, so they are only a rough guide.
  </p>
</section>
