import type { Trend } from '../../core/analysis/trajectory/trend.ts'
import { openWork } from '../../core/detectors/alerts.ts'
import {
  formatGrowth,
  formatRatio,
  formatSlope,
  plural,
  shortCommit,
  signed,
} from '../../core/model/format.ts'
import { printable } from '../../core/model/printable.ts'
import { RULERS } from '../../core/rulers/index.ts'
import { isRatio, METRIC_IDS, METRIC_NAMES, type MetricId } from '../../core/rulers/metrics/index.ts'
import { bandsOf, type Author } from '../../core/rulers/reference.ts'
import { describeAgentUse } from '../../core/text/agents.ts'
import { describeOtherGrades, describeRoles } from '../../core/text/rulers.ts'
import type { ShownTrajectory } from '../../core/text/trajectory.ts'
import type { ScanView } from '../app/trajectory.ts'
import { tabulate } from './list.ts'
import { toTable } from './terminal.ts'

const TOP_ALERTS = 5

/** The answer first, for a person at a terminal. */
export function toSummary({ scan, trajectory, grades, roles }: ScanView): string {
  const { ruler, samples, verdict, indicative, eightWeeks, alerts } = trajectory
  const open = openWork(alerts)
  const head = [
    `${scan.repo.name} · ${scan.refName} at ${shortCommit(scan.head)} · ${plural(samples.length, 'sample')} of ${plural(scan.facts.sourceCommits, 'source-changing commit')}`,
    '',
    verdict,
    `${gradeLine(trajectory)} ΔLOC over the last eight weeks: ${signed(eightWeeks.deltaLoc)}.`,
    ...indicative,
    describeOtherGrades(ruler, grades),
    ...(roles && ruler === 'review' ? [describeRoles(roles)] : []),
    ...(trajectory.agents.marked > 0 ? [describeAgentUse(trajectory.agents)] : []),
  ]
  const foot = [
    `${plural(open.length, 'open alert')}${open.length > TOP_ALERTS ? `; see them all with --list alerts${ruler === 'paper' ? '' : ` --ruler ${ruler}`}` : ''}`,
    ...open
      .slice(0, TOP_ALERTS)
      .map(({ place, message }) => `  ${place ? `${place.path}:${place.line ?? 1}  ` : ''}${message}`),
  ]
  return (
    [head.map(printable).join('\n'), trendTable(trajectory).trimEnd(), foot.map(printable).join('\n')].join(
      '\n\n',
    ) + '\n'
  )
}

function gradeLine({ ruler, grade, indicative }: ShownTrajectory): string {
  const { name } = RULERS[ruler]
  if (!grade) return `No grade by ${name}.`
  return `Grade ${grade.letter}${indicative.length > 0 ? ' (indicative)' : ''} by ${name}${grade.pulledBy ? `, pulled by ${grade.pulledBy}` : ''}.`
}

function trendTable({ trends, reference }: ShownTrajectory): string {
  const { slopes } = reference
  const now = (trend: Trend): number | string | null =>
    isRatio(trend.metric) ? formatRatio(trend.now, 3) : trend.now
  const mean = (metric: MetricId, author: Author): string =>
    formatRatio(bandsOf(metric, reference)?.[author].mean ?? null)
  return toTable(
    tabulate(
      METRIC_IDS.map((metric) => trends[metric]),
      [
        ['', 'text', ({ metric }) => METRIC_NAMES[metric]],
        ['now', 'whole', now],
        ['human', 'whole', ({ metric }) => mean(metric, 'human')],
        ['agent', 'whole', ({ metric }) => mean(metric, 'agent')],
        ['slope', 'whole', ({ slope }) => formatSlope(slope)],
        ['human slope', 'whole', ({ metric }) => formatSlope(slopes[metric]?.human ?? null)],
        ['agent slope', 'whole', ({ metric }) => formatSlope(slopes[metric]?.agent ?? null)],
        ['growth', 'whole', ({ growth }) => formatGrowth(growth)],
        ['verdict', 'text', ({ verdict }) => verdict],
      ],
    ),
  )
}
