import type { Coupling } from '../../core/analysis/activity/activity.ts'
import type { LedgerRow } from '../../core/analysis/ledger/rows.ts'
import type { Phase } from '../../core/analysis/trajectory/phases.ts'
import type { Sample } from '../../core/analysis/trajectory/samples.ts'
import type { Trend } from '../../core/analysis/trajectory/trend.ts'
import { DETECTORS } from '../../core/detectors/index.ts'
import { sumBy } from '../../core/model/collections.ts'
import type { SkippedFile } from '../../core/model/files.ts'
import { isoTime } from '../../core/model/format.ts'
import { AMOUNTS, METRIC_IDS, type Scores } from '../../core/rulers/metrics/index.ts'
import type { ShownAlert } from '../../core/text/alerts.ts'
import type { ShownPriority } from '../../core/text/priorities.ts'
import type { ScanExport } from '../app/trajectory.ts'
import { columnName, countColumns, tabulate, withNewColumns, type ColumnSpec, type List } from './list.ts'
import type { ScanListName } from './list-names.ts'

const SCORE_COLUMNS = METRIC_IDS.filter((id) => id !== 'loc').map((id): ColumnSpec<Scores> => [
  columnName(id),
  'decimal',
  (scores) => scores[id],
])

const DELTA_COLUMNS = AMOUNTS.map(({ delta, numerator }): ColumnSpec<LedgerRow> => [
  columnName(delta),
  'decimal',
  (row) => row.delta?.[numerator] ?? null,
])

const sampleColumns = (engine: string, ruler: string): ColumnSpec<Sample>[] => [
  ['index', 'whole', (sample) => sample.index],
  ['commit', 'commit', (sample) => sample.commit || null],
  ['committed_at', 'time', (sample) => (sample.commit ? isoTime(sample.committedAtMs) : null)],
  ['subject', 'text', (sample) => (sample.commit ? sample.subject : null), 'minor'],
  ...countColumns(['files', 'lines']),
  ...countColumns(['codeLines'], 'minor'),
  ['delta_loc', 'whole', (sample) => sample.deltaLoc],
  ...countColumns(['flaggedLines', 'cloneLines', 'ruleLines', 'adviceLines', 'countedOnlyLines'], 'minor'),
  ...countColumns(['crossFileCloneLines'], 'minor'),
  ['verbosity', 'decimal', (sample) => sample.verbosity],
  ...countColumns(['functions', 'highCcFunctions', 'maxCc'], 'minor'),
  ['total_mass', 'decimal', (sample) => sample.totalMass, 'minor'],
  ['high_cc_mass', 'decimal', (sample) => sample.highCcMass, 'minor'],
  ['erosion', 'decimal', (sample) => sample.erosion],
  ['grade', 'text', (sample) => sample.grade?.letter ?? null],
  ['skipped_files', 'whole', (sample) => sumBy(sample.skipped, ({ files }) => files), 'minor'],
  ['engine', 'text', () => engine, 'minor'],
  ['skipped_lines', 'whole', (sample) => sumBy(sample.skipped, ({ lines }) => lines), 'minor'],
  ['partly_parsed_files', 'whole', (sample) => sample.partlyParsed.files, 'minor'],
  ['partial', 'flag', (sample) => sample.isPartial, 'minor'],
  ['commits', 'whole', (sample) => sample.commits, 'minor'],
  ['non_merge_commits', 'whole', (sample) => sample.marks?.authored ?? null, 'minor'],
  ['marked_commits', 'whole', (sample) => sample.marks?.marked ?? null, 'minor'],
  ['ruler', 'text', () => ruler],
  ['grade_score', 'decimal', (sample) => sample.grade?.score ?? null, 'minor'],
  ['revision', 'text', (sample) => (sample.commit ? null : sample.subject)],
]

const slopeColumns = (ruler: string): ColumnSpec<Trend>[] => [
  ['metric', 'text', (trend) => trend.metric],
  ['slope', 'decimal', (trend) => trend.slope],
  ['low', 'decimal', (trend) => trend.low],
  ['high', 'decimal', (trend) => trend.high],
  ['growth', 'decimal', (trend) => trend.growth],
  ['verdict', 'text', (trend) => trend.verdict],
  ['few_samples', 'flag', (trend) => trend.fewSamples],
  ['slope_lines', 'decimal', ({ metric, line }) => (metric === 'loc' && line ? line.end - line.start : null)],
  ['ruler', 'text', () => ruler],
]

function alertColumns(samples: Sample[]): ColumnSpec<ShownAlert>[] {
  const commitOf = (index: number | null): string | null => {
    const { commit = '' } = samples[(index ?? 0) - 1] ?? {}
    return commit || null
  }
  return [
    ['kind', 'text', (alert) => alert.kind],
    ['status', 'text', (alert) => alert.status],
    ['path', 'text', (alert) => alert.place?.path ?? null],
    ['name', 'text', (alert) => alert.name, 'minor'],
    ['opened_commit', 'commit', (alert) => commitOf(alert.opened)],
    ['resolved_commit', 'commit', (alert) => commitOf(alert.resolved), 'minor'],
    ['message', 'text', (alert) => alert.message],
    ['line', 'whole', (alert) => alert.place?.line ?? null, 'minor'],
    ['next_step', 'text', (alert) => alert.nextStep, 'minor'],
    ['dismissed_because', 'text', (alert) => alert.reason ?? null, 'minor'],
    ['id', 'text', (alert) => alert.id],
    ['before', 'decimal', ({ kind, data }) => DETECTORS[kind].figures(data)[0], 'minor'],
    ['after', 'decimal', ({ kind, data }) => DETECTORS[kind].figures(data)[1], 'minor'],
    ['caused_by', 'commit', ({ cause }) => cause?.commit ?? null],
    ['caused_at', 'time', ({ cause }) => cause && isoTime(cause.committedAtMs), 'minor'],
  ]
}

const COMMIT_COLUMNS: ColumnSpec<LedgerRow>[] = [
  ['commit', 'commit', (row) => row.commit],
  ['committed_at', 'time', (row) => isoTime(row.committedAtMs)],
  ['subject', 'text', (row) => row.subject],
  ['agent', 'text', (row) => row.agent],
  ['delta_loc', 'whole', (row) => row.delta?.size ?? null],
  ['delta_flagged_lines', 'whole', (row) => row.delta?.flaggedLines ?? null],
  ['delta_high_cc_mass', 'decimal', (row) => row.delta?.highCcMass ?? null],
  ['verbosity', 'decimal', (row) => row.verbosity],
  ['erosion', 'decimal', (row) => row.erosion],
  ['rank', 'whole', (row) => row.rank],
  ['damage', 'decimal', (row) => row.damage, 'minor'],
  ['lines_added', 'whole', (row) => (row.delta ? row.added.lines : null), 'minor'],
  ['commits', 'whole', (row) => row.commits, 'minor'],
  ['marked_commits', 'whole', (row) => row.marks.marked, 'minor'],
  ['agent_evidence', 'text', (row) => row.evidence, 'minor'],
  ['bot', 'text', (row) => row.bot, 'minor'],
  ['partial', 'flag', (row) => row.isPartial, 'minor'],
]

const PHASE_COLUMNS: ColumnSpec<Phase>[] = [
  ['metric', 'text', ({ metric }) => metric],
  ['from_commit', 'commit', ({ from }) => from.commit || null],
  ['to_commit', 'commit', ({ to }) => to.commit || null],
  ['from_at', 'time', ({ from }) => (from.commit ? isoTime(from.atMs) : null)],
  ['to_at', 'time', ({ to }) => (to.commit ? isoTime(to.atMs) : null)],
  ['from', 'decimal', ({ from }) => from.value],
  ['to', 'decimal', ({ to }) => to.value],
  ['direction', 'text', ({ direction }) => direction],
]

export const PRIORITY_COLUMNS: ColumnSpec<ShownPriority>[] = [
  ['rank', 'whole', ({ rank }) => rank],
  ['id', 'text', ({ id }) => id],
  ['kind', 'text', ({ kind }) => kind],
  ['path', 'text', ({ path }) => path],
  ['name', 'text', ({ name }) => name],
  ['start_line', 'whole', ({ places }) => places[0].startLine],
  ['end_line', 'whole', ({ places }) => places[0].endLine],
  ['edits', 'whole', ({ churn }) => churn?.edits ?? null],
  ['fixes', 'whole', ({ churn }) => churn?.fixes ?? null],
  ['last_edited_at', 'time', ({ churn }) => (churn?.lastEditedAtMs ? isoTime(churn.lastEditedAtMs) : null)],
  ['caused_by', 'commit', ({ cause }) => cause?.commit ?? null],
  ['why', 'text', ({ why }) => why, 'minor'],
  ['next_step', 'text', ({ nextStep }) => nextStep, 'minor'],
]

const COUPLING_COLUMNS: ColumnSpec<Coupling>[] = [
  ['path', 'text', ({ path }) => path],
  ['partner', 'text', ({ partner }) => partner],
  ['together', 'whole', ({ together }) => together],
  ['share', 'decimal', ({ share }) => share],
]

export const SKIPPED_COLUMNS: ColumnSpec<SkippedFile & { commit: string | null }>[] = [
  ['commit', 'commit', ({ commit }) => (commit === '' ? null : commit)],
  ['path', 'text', (file) => file.path],
  ['reason', 'text', (file) => file.reason],
  ['lines', 'whole', (file) => file.lines],
]

/** Without a view, a list has its columns and no rows. */
export const SCAN_LISTS: Record<ScanListName, (view?: ScanExport) => List> = {
  samples: (view) =>
    tabulate(
      view?.trajectory.samples ?? [],
      withNewColumns(sampleColumns(view?.scan.engine ?? '', view?.trajectory.ruler ?? ''), SCORE_COLUMNS),
    ),
  slopes: (view) =>
    tabulate(
      view ? METRIC_IDS.map((metric) => view.trajectory.trends[metric]) : [],
      slopeColumns(view?.trajectory.ruler ?? ''),
    ),
  alerts: (view) => tabulate(view?.trajectory.alerts ?? [], alertColumns(view?.trajectory.samples ?? [])),
  commits: (view) =>
    tabulate(view?.commits ?? [], withNewColumns(COMMIT_COLUMNS, [...DELTA_COLUMNS, ...SCORE_COLUMNS])),
  skipped: (view) => tabulate(view?.skipped ?? [], SKIPPED_COLUMNS),
  phases: (view) => tabulate(view?.trajectory.phases ?? [], PHASE_COLUMNS),
  priorities: (view) => tabulate(view?.priorities ?? [], PRIORITY_COLUMNS),
  coupling: (view) => tabulate(view?.coupling ?? [], COUPLING_COLUMNS),
}
