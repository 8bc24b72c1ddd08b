/** Scans as bytes. The dashboard's downloads and the command line both come through here, so they agree. */
import { UNSPECIFIED, type Stretch } from '../../core/analysis/ledger/stretch.ts'
import type { Lately } from '../../core/analysis/trajectory/lately.ts'
import type { AgentUse, Pace } from '../../core/analysis/trajectory/pace.ts'
import type { Rate } from '../../core/analysis/trajectory/rates.ts'
import type { Failure } from '../../core/model/errors.ts'
import { isoTime } from '../../core/model/format.ts'
import { AMOUNTS } from '../../core/rulers/metrics/index.ts'
import type { View } from '../../core/select/filters.ts'
import { describeSettings } from '../../core/select/settings.ts'
import type { Movement } from '../../core/track/movement.ts'
import type { Db } from '../../db/database.ts'
import { readReport, type Report } from '../app/comparison.ts'
import { viewWithCommits } from '../app/ledger.ts'
import type { ScanSelection } from '../app/read-scan.ts'
import { thresholdsOf } from '../app/stored-scan.ts'
import { readScanView, type ScanExport } from '../app/trajectory.ts'
import { toCsv } from './csv.ts'
import { toHtml } from './html.ts'
import { columnName, recordsOf, toDecimals, withLeadingColumn, type List } from './list.ts'
import { SCAN_LIST_NAMES, type ScanListName } from './list-names.ts'
import { SCAN_LISTS } from './scan-lists.ts'
import { toMarkdownSummary } from './summary.ts'

/** One tidy list for any number of scans. They are read one at a time, since each can be large. */
export function joinedList(name: ScanListName, views: Iterable<ScanExport>): List {
  const parts = Array.from(views, (view) => ({ scan: view.scan, list: SCAN_LISTS[name](view) }))
  // Two branches or ranges of one repository need more than `repo` to tell them apart.
  const hasTwins = new Set(parts.map(({ scan }) => scan.repo.id)).size < parts.length
  const labelled = (list: List, repo = '', label = ''): List =>
    withLeadingColumn('repo', repo, hasTwins ? withLeadingColumn('scan', label, list) : list)
  return {
    columns: labelled(SCAN_LISTS[name]()).columns.map((column) =>
      ['repo', 'scan'].includes(column.name) ? { ...column, isMinor: parts.length === 1 } : column,
    ),
    rows: parts.flatMap(
      ({ scan, list }) =>
        labelled(list, scan.repo.source, [scan.refName, ...describeSettings(scan.settings)].join(', ')).rows,
    ),
  }
}

export const listRecords = (source: string, list: List): object[] =>
  recordsOf(withLeadingColumn('repo', source, list))

/** Holds nothing that depends on when or in which database the scan ran. */
export function scanRecord(view: ScanExport): object {
  const { scan, filters, trajectory } = view
  const { source } = scan.repo
  const { verdict, grade, indicative, eightWeeks, warnings } = trajectory
  const names = SCAN_LIST_NAMES.filter((name) => name !== 'commits' || view.commits)
  return {
    source,
    head: scan.head || null,
    ref: scan.head ? scan.refName : null,
    settings: { ...scan.settings, thresholds: thresholdsOf(scan) },
    config: scan.facts.config,
    filters,
    engine: scan.engine,
    ruler: trajectory.ruler,
    verdict,
    grade: grade?.letter ?? null,
    grade_score: grade && toDecimals(grade.score),
    grades: Object.fromEntries(Object.entries(view.grades).map(([id, one]) => [id, one?.letter ?? null])),
    grade_pulled_by: grade?.pulledBy ?? null,
    indicative,
    lines_by_role: view.roles,
    eight_week_delta_loc: eightWeeks.deltaLoc,
    weekly_delta_loc: eightWeeks.weeks.map(({ deltaLoc }) => deltaLoc),
    agent_marks: agentRecord(trajectory.agents),
    recent: trajectory.lately && latelyRecord(trajectory.lately),
    around_agents: view.aroundAgents && aroundAgentsRecord(view.aroundAgents),
    warnings,
    ...Object.fromEntries(names.map((name) => [name, listRecords(source, SCAN_LISTS[name](view))])),
  }
}

const latelyRecord = ({ state, commit, toMs, linesFrom, linesTo, movements }: Lately): object => ({
  state,
  from_commit: commit || null,
  to_at: isoTime(toMs),
  lines: { from: linesFrom, to: linesTo },
  ...movementsRecord(movements),
})

export const movementsRecord = (movements: Movement[]): object =>
  Object.fromEntries(
    movements.map(({ metric, from, to, amountFrom, amountTo }) => [
      metric,
      {
        from: toDecimals(from),
        to: toDecimals(to),
        amount_from: toDecimals(amountFrom),
        amount_to: toDecimals(amountTo),
      },
    ]),
  )

const amountsRecord = (amounts: object): object =>
  Object.fromEntries(
    Object.entries(amounts).map(([name, value]) => [columnName(name), toDecimals(value as number)]),
  )

const rateRecord = (rate: Rate | null): object | null =>
  rate && {
    commits: rate.commits,
    added: amountsRecord(rate.added),
    per_1000_lines: rate.perThousandLines && amountsRecord(rate.perThousandLines),
  }

const aroundAgentsRecord = ({
  date,
  sentence,
  before,
  after,
}: NonNullable<ScanExport['aroundAgents']>): object => ({
  date,
  summary: sentence,
  before: rateRecord(before),
  after: rateRecord(after),
})

const agentRecord = ({ authored, marked, agents, arrival, before, after }: AgentUse): object => ({
  non_merge_commits: authored,
  marked_commits: marked,
  agents,
  steady_use_from: arrival && { commit: arrival.commit, committed_at: isoTime(arrival.committedAtMs) },
  per_commit_before: before && paceRecord(before),
  per_commit_after: after && paceRecord(after),
})

const paceRecord = (pace: Pace): object => ({
  commits: pace.commits,
  ...Object.fromEntries(AMOUNTS.map(({ delta }) => [columnName(delta), toDecimals(pace[delta])])),
})

export const toJson = (scans: object[], failures: Failure[] = []): string =>
  `${JSON.stringify({ scans, failures }, null, 2)}\n`

export const FILE_FORMATS = ['csv', 'json', 'html', 'markdown'] as const

export interface Rendering extends ScanSelection {
  format: (typeof FILE_FORMATS)[number]
  list: ScanListName
  bom: boolean
  /** For the list of commits. */
  stretch?: Stretch
  failures?: Failure[]
  /** For a report. */
  view?: Report['view']
}

export function render(
  db: Db,
  { scanIds, filters, format, list, bom, stretch, failures, view }: Rendering,
): string {
  if (format === 'html')
    return scanIds.length === 0 ? '' : toHtml({ ...readReport(db, { scanIds, filters }), view })
  if (format === 'markdown')
    return Array.from(
      viewEach(db, scanIds, { ...filters, ruler: filters.ruler ?? 'auto' }),
      toMarkdownSummary,
    ).join('\n')
  const views = viewEach(db, scanIds, filters, list, stretch)
  return format === 'csv'
    ? toCsv(joinedList(list, views), bom)
    : toJson(Array.from(views, scanRecord), failures)
}

export function* viewEach(
  db: Db,
  scanIds: number[],
  filters: View,
  list?: ScanListName,
  stretch: Stretch = UNSPECIFIED,
): Generator<ScanExport> {
  for (const id of scanIds)
    yield list === 'commits' ? viewWithCommits(db, id, filters, stretch) : readScanView(db, id, filters)
}
