import { alertKey, blameFor } from '../../core/analysis/ledger/culprits.ts'
import { filterEntry, isPartial, type LedgerEntry } from '../../core/analysis/ledger/entry.ts'
import { recountedBack } from '../../core/analysis/ledger/recount.ts'
import { ratesOf, rowsOf, worstFirst, type LedgerRow, type Rates } from '../../core/analysis/ledger/rows.ts'
import { commitMovers, stepsBack, type LedgerStep } from '../../core/analysis/ledger/steps.ts'
import { entriesBetween, orDefault, type Ends, type Stretch } from '../../core/analysis/ledger/stretch.ts'
import { oldMarksWarning } from '../../core/analysis/trajectory/warnings.ts'
import type { Alert } from '../../core/detectors/alerts.ts'
import { DETECTORS } from '../../core/detectors/index.ts'
import { sumBy } from '../../core/model/collections.ts'
import { totalsFrom, type Totals } from '../../core/model/counts.ts'
import { AppError } from '../../core/model/errors.ts'
import { isRatio, METRIC_IDS, METRICS } from '../../core/rulers/metrics/index.ts'
import type { Counter } from '../../core/rulers/ruler.ts'
import { keepsEveryFile, type Filters, type View } from '../../core/select/filters.ts'
import { describeWarning, type ShownWarning } from '../../core/text/warnings.ts'
import type { Db } from '../../db/database.ts'
import { ledgerReader } from '../../db/ledger.ts'
import { readScan, scanQuery } from './read-scan.ts'
import type { StoredScan } from './stored-scan.ts'
import { exportOf, trajectoryFor, type ScanExport } from './trajectory.ts'

export const LEDGER_ORDERS = ['damage', ...METRIC_IDS, 'newest'] as const

export type LedgerOrder = (typeof LEDGER_ORDERS)[number]

export interface LedgerQuery extends Stretch, Filters {
  order: LedgerOrder
  /** An alert's key. The commits are then ordered by what they added to it. */
  alert?: string
  rows: number
}

export interface LedgerView {
  /** Those that did harm come first, the worst at the top, and then the rest, newest first. */
  rows: (LedgerRow & { harm: number })[]
  /** What `harm` counts, when it is an alert's. */
  unit: string | null
  /** All of these cover the whole stretch, however few rows were asked for. */
  count: number
  total: Totals
  rates: Rates
  warnings: ShownWarning[]
}

export function endsOf(stored: StoredScan, { from, to, latest }: Stretch): Ends {
  const last = stored.commit(to)
  if (from !== null && from > last.index) {
    throw new AppError('bad-input', `Sample ${from} comes after sample ${last.index}.`, {
      hint: 'Give the earlier one as "from".',
    })
  }
  const base = from === null ? stored.scan.facts.firstCommit : stored.commit(from).commit
  return { base, head: last.commit, listsBase: from === null, latest: latest ?? Infinity }
}

/** A stretch's entries by the ruler and through some filters, newest first. Undefined until all of them are stored. */
export function readEntries(
  stored: StoredScan,
  stretch: Stretch,
  filters: Filters,
): LedgerEntry[] | undefined {
  const entries = measuredEntries(stored, stretch)
  if (!entries) return undefined
  const recount = (): LedgerEntry[] => [
    ...recountedBack(entries, stored, counterAt(stored, stored.frame(stretch.to).index)),
  ]
  // A commit that had a file past a limit may be scored again at any time.
  const isSettled = stored.ruler.counter && !entries.some(isPartial)
  const counted = isSettled ? stored.recent(`ledger ${JSON.stringify(stretch)}`, recount) : recount()
  return counted.map((entry) => filterEntry(entry, filters))
}

const measuredEntries = (stored: StoredScan, stretch: Stretch): LedgerEntry[] | undefined =>
  entriesBetween(endsOf(stored, stretch), ledgerReader(stored.db, stored.scan))

/** The entries that an alert's cause is sought among, by the ruler that opened it. */
export function readEntriesFor(
  alert: Alert,
  stored: StoredScan,
  stretch: Stretch,
  filters: Filters,
): LedgerEntry[] | undefined {
  const { reads } = DETECTORS[alert.kind]
  // An alert on code is blamed by functions and files, which need no counts.
  if (reads === 'code')
    return measuredEntries(stored, stretch)?.map((entry) => filterEntry(entry, { ...filters, tests: true }))
  return readEntries(reads === 'totals' ? stored : stored.code(filters), stretch, filters)
}

/** The ledger's entries back from a sample, for as far as they are stored. */
export function entriesBackFrom(stored: StoredScan, sample: number | undefined): Iterable<LedgerEntry> {
  const entryOf = ledgerReader(stored.db, stored.scan)
  const { commit, index } = stored.frame(sample)
  function* entries(): Generator<LedgerEntry> {
    for (let entry = entryOf(commit); entry; entry = entryOf(entry.previous ?? '')) yield entry
  }
  return recountedBack(entries(), stored, counterAt(stored, index))
}

function readSteps(stored: StoredScan, asked: Stretch, filters: Filters): LedgerStep[] | undefined {
  const stretch = orDefault(asked, stored.scan.settings)
  const entries = readEntries(stored, stretch, filters)
  return entries && [...stepsBack(entries, stored.frame(stretch.to, filters).totals)]
}

/** Null until the stretch has been scored. */
export const readLedger = scanQuery((stored, query: LedgerQuery): LedgerView | null => {
  const { from, to, latest, order, alert: key, rows, ...filters } = query
  const steps = readSteps(stored, { from, to, latest }, filters)
  if (!steps) return null
  const alert = key && trajectoryFor(stored, filters).alerts.find((one) => alertKey(one) === key)
  const blame = alert ? blameFor(alert, stored.code(filters).factsOf) : undefined
  const suspects = alert
    ? readEntriesFor(alert, stored, orDefault({ from, to, latest }, stored.scan.settings), filters)
    : []
  const every = rowsOf(steps, stored.series(filters))
    .reverse()
    .map((row, position) => ({
      ...row,
      harm: blame ? blame.harmOf(suspects?.[position] as LedgerEntry) : harmOf(row, order),
    }))
  const all = rowsWithin(every, filters)
  return {
    rows: [...worstFirst(all, ({ harm }) => harm), ...all.filter(({ harm }) => harm <= 0)].slice(0, rows),
    unit: blame?.unit ?? null,
    count: all.length,
    total: totalsFrom((amount) => sumBy(all, ({ delta }) => delta?.[amount] ?? 0)),
    rates: ratesOf(all),
    warnings: oldMarksWarning(stored.scan.facts.marksVersion).map(describeWarning),
  }
})

/** Under a filter, a commit that did nothing to those files is none of their story. */
const rowsWithin = <Row extends LedgerRow>(rows: Row[], filters: Filters): Row[] =>
  keepsEveryFile(filters)
    ? rows
    : rows.filter(({ files, delta }) => files > 0 || !delta || Object.values(delta).some(Boolean))

function harmOf(row: LedgerRow, order: LedgerOrder): number {
  if (order === 'damage') return row.damage ?? 0
  if (order === 'newest' || (row.isPartial && isRatio(order))) return 0
  return row.delta?.[METRICS[order].numerator] ?? 0
}

/** One commit's movers and marks. It is looked for back from the sample given. */
export const readCommitDetail = scanQuery(
  (stored, { commit, sample, ...filters }: Filters & { commit: string; sample?: number }) => {
    const end = stored.frame(sample, filters)
    function* entries(): Generator<LedgerEntry> {
      for (const entry of entriesBackFrom(stored, sample)) yield filterEntry(entry, filters)
    }
    for (const step of stepsBack(entries(), end.totals))
      if (step.entry.commit === commit)
        return { movers: commitMovers(step, stored), marks: step.entry.incoming.marks }
    throw notScored(stored)
  },
)

export const viewWithCommits = (
  db: Db,
  scanId: number,
  { ruler, ...filters }: View,
  stretch: Stretch,
): ScanExport =>
  readScan(
    db,
    scanId,
    (stored) => {
      const steps = readSteps(stored, stretch, filters)
      if (!steps) throw notScored(stored)
      return {
        ...exportOf(stored, filters),
        commits: rowsWithin(rowsOf(steps, stored.series(filters)), filters),
      }
    },
    ruler,
  )

const notScored = ({ scan }: StoredScan): AppError =>
  new AppError('not-found', `The ledger of ${scan.repo.name} does not hold these commits yet.`, {
    hint: `Open its Commits tab, or POST to /api/scans/${scan.id}/ledger.`,
  })

const counterAt = (stored: StoredScan, index: number): Counter | undefined =>
  stored.counter?.at(stored.measuredFrames()[index - 1]?.files ?? [])
