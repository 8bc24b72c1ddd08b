import type { Trend } from '../../core/analysis/trajectory/trend.ts'
import {
  formatCount,
  formatGrowth,
  formatRatio,
  formatSlope,
  headLabelOf,
  plural,
  signed,
} from '../../core/model/format.ts'
import { printable } from '../../core/model/printable.ts'
import { RULERS } from '../../core/rulers/index.ts'
import { isRatio, METRIC_IDS, METRIC_NAMES, type MetricId } from '../../core/rulers/metrics/index.ts'
import { bandsOf, type Author } from '../../core/rulers/reference.ts'
import { describeFilters } from '../../core/select/filters.ts'
import { describeAgentUse } from '../../core/text/agents.ts'
import { escapeMarkdown } from '../../core/text/markdown.ts'
import { NO_PRIORITIES, priorityBrief, priorityLines } from '../../core/text/priorities.ts'
import { describeOtherGrades, describeRoles } from '../../core/text/rulers.ts'
import type { ShownTrajectory } from '../../core/text/trajectory.ts'
import { describeRest } from '../../core/text/verdict.ts'
import type { ScanView } from '../app/trajectory.ts'
import type { List } from './list.ts'
import { tabulate } from './list.ts'
import { toMarkdownTable, toTable } from './terminal.ts'

const TOP_PRIORITIES = 3

/** The answer first, for a person at a terminal. */
export function toSummary(view: ScanView): string {
  const priorities = view.priorities.slice(0, TOP_PRIORITIES).flatMap(priorityLines)
  const paragraphs = [
    [titleOf(view)],
    [view.trajectory.verdict, ...notesOf(view)],
    priorities.length > 0 ? ['Fix first', ...priorities] : [NO_PRIORITIES],
    toTable(trendList(view.trajectory)).trimEnd().split('\n'),
    [alertsLine(view)],
  ]
  return `${paragraphs.map((lines) => lines.map(printable).join('\n')).join('\n\n')}\n`
}

export function toMarkdownSummary(view: ScanView): string {
  const { scan, trajectory } = view
  const commit = trajectory.samples.at(-1)?.commit ?? scan.head
  const briefs = view.priorities
    .slice(0, TOP_PRIORITIES)
    .map((one) => priorityBrief(one, commit, scan.facts.site).trimEnd())
  const paragraphs = [
    `# ${escapeMarkdown(titleOf(view))}`,
    escapeMarkdown(trajectory.verdict),
    escapeMarkdown(notesOf(view).join(' ')),
    ...trajectory.warnings.map(
      ({ message, hint }) => `> **Warning:** ${escapeMarkdown(`${message} ${hint}`)}`,
    ),
    '## Fix first',
    ...(briefs.length > 0 ? briefs : [NO_PRIORITIES]),
    '## Trends',
    toMarkdownTable(trendList(trajectory)).trimEnd(),
  ]
  return `${paragraphs.join('\n\n')}\n`
}

const titleOf = ({ scan, filters, trajectory: { samples } }: ScanView): string =>
  [
    scan.repo.name,
    headLabelOf(scan),
    ...describeFilters(filters),
    `${plural(samples.length, 'sample')}${scan.head && ` of ${plural(scan.facts.sourceCommits, 'source-changing commit')}`}`,
  ].join(' · ')

function notesOf({ scan, trajectory, grades, roles, aroundAgents }: ScanView): string[] {
  const { ruler, indicative, eightWeeks, agents } = trajectory
  return [
    describeRest(scan),
    `${gradeLine(trajectory)}${scan.head && ` ΔLOC over the last eight weeks: ${signed(eightWeeks.deltaLoc)}.`}`,
    ...indicative,
    describeOtherGrades(ruler, grades),
    roles && ruler === 'review' ? describeRoles(roles) : '',
    agents.marked > 0 ? describeAgentUse(agents) : '',
    aroundAgents?.sentence ?? '',
  ].filter(Boolean)
}

function alertsLine({ trajectory: { alerts, ruler } }: ScanView): string {
  const open = alerts.filter(({ status }) => status === 'open').length
  const others = alerts.length > open ? `, beside ${formatCount(alerts.length - open)} past or dismissed` : ''
  const flags = `--list alerts${ruler === 'paper' ? '' : ` --ruler ${ruler}`}`
  return `${plural(open, 'open alert')}${alerts.length > 0 ? `; see them with ${flags}${others}` : ''}`
}

function gradeLine({ ruler, grade, indicative }: ShownTrajectory): string {
  const { name } = RULERS[ruler]
  if (!grade) return `No grade by ${name}.`
  return `Grade ${grade.letter}${indicative.length > 0 ? ' (indicative)' : ''} by ${name}${grade.pulledBy ? `, pulled by ${grade.pulledBy}` : ''}.`
}

function trendList({ trends, reference }: ShownTrajectory): List {
  const { slopes } = reference
  const now = (trend: Trend): number | string | null =>
    isRatio(trend.metric) ? formatRatio(trend.now, 3) : trend.now
  const mean = (metric: MetricId, author: Author): string =>
    formatRatio(bandsOf(metric, reference)?.[author].mean ?? null)
  return tabulate(
    METRIC_IDS.map((metric) => trends[metric]),
    [
      ['', 'text', ({ metric }) => METRIC_NAMES[metric]],
      ['now', 'whole', now],
      ['human', 'whole', ({ metric }) => mean(metric, 'human')],
      ['agent', 'whole', ({ metric }) => mean(metric, 'agent')],
      ['slope', 'whole', ({ slope }) => formatSlope(slope)],
      ['human slope', 'whole', ({ metric }) => formatSlope(slopes[metric]?.human ?? null)],
      ['agent slope', 'whole', ({ metric }) => formatSlope(slopes[metric]?.agent ?? null)],
      ['growth', 'whole', ({ growthOfCodeBase }) => formatGrowth(growthOfCodeBase)],
      ['verdict', 'text', ({ verdict }) => verdict],
    ],
  )
}
