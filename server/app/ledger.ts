import { alertKey, blameFor } from '../../core/analysis/ledger/culprits.ts'
import { filterEntry, type LedgerEntry } from '../../core/analysis/ledger/entry.ts'
import { ratesOf, rowsOf, worstFirst, type LedgerRow, type Rates } from '../../core/analysis/ledger/rows.ts'
import { commitMovers, stepsBack, type LedgerStep } from '../../core/analysis/ledger/steps.ts'
import { entriesBetween, orDefault, type Ends, type Stretch } from '../../core/analysis/ledger/stretch.ts'
import { oldMarksWarning } from '../../core/analysis/trajectory/warnings.ts'
import { sumBy } from '../../core/model/collections.ts'
import { totalsFrom, type Totals } from '../../core/model/counts.ts'
import { AppError } from '../../core/model/errors.ts'
import { isRatio, METRIC_IDS, METRICS } from '../../core/rulers/metrics/index.ts'
import type { Filters } from '../../core/select/filters.ts'
import { describeWarning, type ShownWarning } from '../../core/text/warnings.ts'
import type { Db } from '../../db/database.ts'
import { ledgerReader } from '../../db/ledger.ts'
import { readScan, scanQuery, type StoredScan } from './stored-scan.ts'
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
  const last = stored.frame(to)
  if (from !== null && from > last.index) {
    throw new AppError('bad-input', `Sample ${from} comes after sample ${last.index}.`, {
      hint: 'Give the earlier one as "from".',
    })
  }
  const base = from === null ? stored.scan.facts.firstCommit : stored.frame(from).commit
  return { base, head: last.commit, listsBase: from === null, latest: latest ?? Infinity }
}

/** A stretch's entries through some filters, newest first. Undefined until all of them are stored. */
export const readEntries = (
  stored: StoredScan,
  stretch: Stretch,
  filters: Filters,
): LedgerEntry[] | undefined =>
  entriesBetween(endsOf(stored, stretch), ledgerReader(stored.db, stored.scan))?.map((entry) =>
    filterEntry(entry, filters),
  )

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
  const blame = alert ? blameFor(alert, stored.factsOf) : undefined
  const all = rowsOf(steps, stored.ruler.reference)
    .reverse()
    .map((row, position) => {
      const { entry } = steps[position] as LedgerStep
      return { ...row, harm: blame ? blame.harmOf(entry) : harmOf(row, order) }
    })
  return {
    rows: [...worstFirst(all, ({ harm }) => harm), ...all.filter(({ harm }) => harm <= 0)].slice(0, rows),
    unit: blame?.unit ?? null,
    count: all.length,
    total: totalsFrom((amount) => sumBy(all, ({ delta }) => delta?.[amount] ?? 0)),
    rates: ratesOf(all),
    warnings: oldMarksWarning(stored.scan.facts.marksVersion).map(describeWarning),
  }
})

function harmOf({ damage, delta, isPartial }: LedgerRow, order: LedgerOrder): number {
  if (order === 'damage') return damage ?? 0
  if (order === 'newest' || (isPartial && isRatio(order))) return 0
  return delta?.[METRICS[order].numerator] ?? 0
}

/** One commit's movers and marks. It is looked for back from the sample given. */
export const readCommitDetail = scanQuery(
  (stored, { commit, sample, ...filters }: Filters & { commit: string; sample?: number }) => {
    const entryOf = ledgerReader(stored.db, stored.scan)
    const end = stored.frame(sample, filters)
    function* entries(): Generator<LedgerEntry> {
      for (let entry = entryOf(end.commit); entry; entry = entryOf(entry.previous ?? ''))
        yield filterEntry(entry, filters)
    }
    for (const step of stepsBack(entries(), end.totals))
      if (step.entry.commit === commit)
        return { movers: commitMovers(step, stored), marks: step.entry.incoming.marks }
    throw notScored(stored)
  },
)

export const viewWithCommits = (db: Db, scanId: number, filters: Filters, stretch: Stretch): ScanExport =>
  readScan(db, scanId, (stored) => {
    const steps = readSteps(stored, stretch, filters)
    if (!steps) throw notScored(stored)
    return { ...exportOf(stored, filters), commits: rowsOf(steps, stored.ruler.reference) }
  })

const notScored = ({ scan }: StoredScan): AppError =>
  new AppError('not-found', `The ledger of ${scan.repo.name} does not hold these commits yet.`, {
    hint: `Open its Commits tab, or POST to /api/scans/${scan.id}/ledger.`,
  })
