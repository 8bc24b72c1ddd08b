import type { MarkedCommit } from '../../core/agents/intake.ts'
import type { Movers } from '../../core/changes/movers.ts'
import { maxBy, remembered, sumBy } from '../../core/collections.ts'
import { AppError } from '../../core/errors.ts'
import { blameFor, type Blame } from '../../core/ledger/blame.ts'
import { commitMovers } from '../../core/ledger/commit-movers.ts'
import { alertKey, openingOf, type Culprit, type Culprits } from '../../core/ledger/culprits.ts'
import {
  deltaOf,
  filterChange,
  subtract,
  totalsOf,
  type LedgerEntry,
  type Totals,
} from '../../core/ledger/entry.ts'
import { ratesOf, type Rates } from '../../core/ledger/rates.ts'
import { rowsOf, worstFirst, type LedgerRow } from '../../core/ledger/rows.ts'
import { entriesBetween, orDefault, type Ends, type Stretch } from '../../core/ledger/stretch.ts'
import type { Filters } from '../../core/scope/filters.ts'
import { filterSnapshot } from '../../core/trajectory/snapshot.ts'
import type { Db } from '../../db/database.ts'
import { hasLedger, ledgerReader } from '../../db/ledger.ts'
import { analyse, type Analysis } from './analysis.ts'
import { trajectoryFor, viewOf, type ScanView } from './trajectory.ts'

/** What each order puts first. */
const HARMS = {
  damage: ({ damage }) => damage ?? 0,
  erosion: ({ delta, isPartial }) => (delta && !isPartial ? delta.highCcMass : 0),
  verbosity: ({ delta, isPartial }) => (delta && !isPartial ? delta.flaggedLines : 0),
  loc: ({ delta }) => delta?.size ?? 0,
  newest: () => 0,
} satisfies Record<string, (row: LedgerRow) => number>

export type LedgerOrder = keyof typeof HARMS

export const LEDGER_ORDERS = Object.keys(HARMS) as LedgerOrder[]

export interface LedgerQuery {
  stretch: Stretch
  filters: Filters
  order: LedgerOrder
  /** An alert's key. The commits are then ordered by what they added to it. */
  alert: string | undefined
  rows: number
}

export interface LedgerView {
  /** Those that did harm come first, the worst at the top, and then the rest, newest first. */
  rows: (LedgerRow & { harm: number })[]
  /** What `harm` counts, when it is an alert's. */
  unit: string | null
  /** All of these cover the whole stretch, however few rows were asked for. */
  count: number
  total: Pick<Totals, 'size' | 'flaggedLines' | 'highCcMass'>
  rates: Rates
}

export function endsOf(analysis: Analysis, { from, to, latest }: Stretch): Ends {
  const last = analysis.stage(to ?? undefined)
  if (from !== null && from > last.index) {
    throw new AppError('bad-input', `Sample ${from} comes after sample ${last.index}.`, {
      hint: 'Give the earlier one as "from".',
    })
  }
  const base = from === null ? analysis.scan.facts.firstCommit : analysis.stage(from).commit
  return { base, head: last.commit, listsBase: from === null, latest: latest ?? Infinity }
}

/** A stored stretch through some filters: its entries, newest first, and the totals after the newest. */
function readStretch(
  analysis: Analysis,
  stretch: Stretch,
  filters: Filters,
): { entries: LedgerEntry[]; end: Totals } | undefined {
  const entries = entriesBetween(endsOf(analysis, stretch), ledgerReader(analysis.db, analysis.scan))
  return (
    entries && {
      entries: entries.map((entry) => ({ ...entry, ...filterChange(entry, filters) })),
      end: totalsOf(filterSnapshot(analysis.stage(stretch.to ?? undefined), filters)),
    }
  )
}

/** Null until the stretch has been scored. */
export function ledgerOf(
  analysis: Analysis,
  { stretch, filters, order, alert, rows }: LedgerQuery,
): LedgerView | null {
  const stored = readStretch(analysis, stretch, filters)
  if (!stored) return null
  const blame = blameByKey(analysis, filters, alert)
  const all = rowsOf(stored.entries, stored.end)
    .reverse()
    .map((row, position) => ({
      ...row,
      harm: blame ? blame.harmOf(stored.entries[position] as LedgerEntry) : HARMS[order](row),
    }))
  const total = (count: keyof Totals): number => sumBy(all, ({ delta }) => delta?.[count] ?? 0)
  return {
    rows: [...worstFirst(all, ({ harm }) => harm), ...all.filter(({ harm }) => harm <= 0)].slice(0, rows),
    unit: blame?.unit ?? null,
    count: all.length,
    total: { size: total('size'), flaggedLines: total('flaggedLines'), highCcMass: total('highCcMass') },
    rates: ratesOf(all),
  }
}

function blameByKey(analysis: Analysis, filters: Filters, key: string | undefined): Blame | undefined {
  if (key === undefined) return undefined
  const alert = trajectoryFor(analysis, filters).alerts.find((one) => alertKey(one) === key)
  return alert && blameFor(alert, analysis.detailOf)
}

/** For the alerts whose commits have been scored. */
export function culpritsOf(analysis: Analysis, filters: Filters): Culprits {
  if (!hasLedger(analysis.db, analysis.scan)) return {}
  const { alerts, samples } = trajectoryFor(analysis, filters)
  const stretches = new Map<string, LedgerEntry[]>()
  const culprits = alerts.flatMap((alert): [string, Culprit][] => {
    const { from, to } = openingOf(alert, samples)
    const entries = remembered(
      stretches,
      `${from} ${to}`,
      () => readStretch(analysis, { from, to, latest: null }, filters)?.entries ?? [],
    )
    if (entries.length === 0) return []
    const { harmOf } = blameFor(alert, analysis.detailOf)
    const worst = maxBy(entries, harmOf)
    return worst && harmOf(worst) > 0
      ? [
          [
            alertKey(alert),
            { commit: worst.commit, committedAtMs: worst.committedAtMs, subject: worst.subject },
          ],
        ]
      : []
  })
  return Object.fromEntries(culprits)
}

/** One commit's movers and marks. It is looked for back from the sample given. */
export function commitDetailOf(
  analysis: Analysis,
  commit: string,
  sample: number | undefined,
  filters: Filters,
): { movers: Movers; marks: MarkedCommit[] } {
  const entryOf = ledgerReader(analysis.db, analysis.scan)
  const stage = analysis.stage(sample)
  let totals = totalsOf(filterSnapshot(stage, filters))
  for (let entry = entryOf(stage.commit); entry; entry = entryOf(entry.previous ?? '')) {
    const change = filterChange(entry, filters)
    if (entry.commit === commit)
      return {
        movers: commitMovers(change, totals, analysis.detailOf),
        marks: entry.intake.marks,
      }
    totals = subtract(totals, deltaOf(change))
  }
  throw notScored(analysis)
}

export const viewWithCommits = (db: Db, scanId: number, filters: Filters, stretch: Stretch): ScanView =>
  analyse(db, scanId, (analysis) => {
    const stored = readStretch(analysis, orDefault(stretch, analysis.scan.settings), filters)
    if (!stored) throw notScored(analysis)
    return { ...viewOf(analysis, filters), commits: rowsOf(stored.entries, stored.end) }
  })

const notScored = ({ scan }: Analysis): AppError =>
  new AppError('not-found', `The ledger of ${scan.repo.name} does not hold these commits yet.`, {
    hint: `Open its Commits tab, or POST to /api/scans/${scan.id}/ledger.`,
  })
