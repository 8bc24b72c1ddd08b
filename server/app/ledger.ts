import type { MarkedCommit } from '../../core/analysis/agents/incoming.ts'
import type { Movers } from '../../core/analysis/changes/movers.ts'
import { blameFor, type Blame } from '../../core/analysis/ledger/blame.ts'
import { commitMovers } from '../../core/analysis/ledger/commit-movers.ts'
import { alertKey, openingOf, type Culprit, type Culprits } from '../../core/analysis/ledger/culprits.ts'
import {
  deltaOf,
  filterChange,
  subtract,
  totalsOf,
  type LedgerEntry,
  type Totals,
} from '../../core/analysis/ledger/entry.ts'
import { ratesOf, type Rates } from '../../core/analysis/ledger/rates.ts'
import { rowsOf, worstFirst, type LedgerRow } from '../../core/analysis/ledger/rows.ts'
import { entriesBetween, orDefault, type Ends, type Stretch } from '../../core/analysis/ledger/stretch.ts'
import { maxBy, remembered, sumBy } from '../../core/model/collections.ts'
import { AppError } from '../../core/model/errors.ts'
import { filterFrame } from '../../core/model/files.ts'
import type { Filters } from '../../core/select/filters.ts'
import type { Db } from '../../db/database.ts'
import { hasLedger, ledgerReader } from '../../db/ledger.ts'
import { readScan, type StoredScan } from './stored-scan.ts'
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

export function endsOf(stored: StoredScan, { from, to, latest }: Stretch): Ends {
  const last = stored.stage(to ?? undefined)
  if (from !== null && from > last.index) {
    throw new AppError('bad-input', `Sample ${from} comes after sample ${last.index}.`, {
      hint: 'Give the earlier one as "from".',
    })
  }
  const base = from === null ? stored.scan.facts.firstCommit : stored.stage(from).commit
  return { base, head: last.commit, listsBase: from === null, latest: latest ?? Infinity }
}

/** A stored stretch through some filters: its entries, newest first, and the totals after the newest. */
function readStretch(
  stored: StoredScan,
  stretch: Stretch,
  filters: Filters,
): { entries: LedgerEntry[]; end: Totals } | undefined {
  const entries = entriesBetween(endsOf(stored, stretch), ledgerReader(stored.db, stored.scan))
  return (
    entries && {
      entries: entries.map((entry) => ({ ...entry, ...filterChange(entry, filters) })),
      end: totalsOf(filterFrame(stored.stage(stretch.to ?? undefined), filters)),
    }
  )
}

/** Null until the stretch has been scored. */
export function ledgerOf(
  stored: StoredScan,
  { stretch, filters, order, alert, rows }: LedgerQuery,
): LedgerView | null {
  const span = readStretch(stored, stretch, filters)
  if (!span) return null
  const blame = blameByKey(stored, filters, alert)
  const all = rowsOf(span.entries, span.end)
    .reverse()
    .map((row, position) => ({
      ...row,
      harm: blame ? blame.harmOf(span.entries[position] as LedgerEntry) : HARMS[order](row),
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

function blameByKey(stored: StoredScan, filters: Filters, key: string | undefined): Blame | undefined {
  if (key === undefined) return undefined
  const alert = trajectoryFor(stored, filters).alerts.find((one) => alertKey(one) === key)
  return alert && blameFor(alert, stored.factsOf)
}

/** For the alerts whose commits have been scored. */
export function culpritsOf(stored: StoredScan, filters: Filters): Culprits {
  if (!hasLedger(stored.db, stored.scan)) return {}
  const { alerts, samples } = trajectoryFor(stored, filters)
  const stretches = new Map<string, LedgerEntry[]>()
  const culprits = alerts.flatMap((alert): [string, Culprit][] => {
    const { from, to } = openingOf(alert, samples)
    const entries = remembered(
      stretches,
      `${from} ${to}`,
      () => readStretch(stored, { from, to, latest: null }, filters)?.entries ?? [],
    )
    if (entries.length === 0) return []
    const { harmOf } = blameFor(alert, stored.factsOf)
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
  stored: StoredScan,
  commit: string,
  sample: number | undefined,
  filters: Filters,
): { movers: Movers; marks: MarkedCommit[] } {
  const entryOf = ledgerReader(stored.db, stored.scan)
  const stage = stored.stage(sample)
  let totals = totalsOf(filterFrame(stage, filters))
  for (let entry = entryOf(stage.commit); entry; entry = entryOf(entry.previous ?? '')) {
    const change = filterChange(entry, filters)
    if (entry.commit === commit)
      return {
        movers: commitMovers(change, totals, stored.factsOf),
        marks: entry.incoming.marks,
      }
    totals = subtract(totals, deltaOf(change))
  }
  throw notScored(stored)
}

export const viewWithCommits = (db: Db, scanId: number, filters: Filters, stretch: Stretch): ScanView =>
  readScan(db, scanId, (stored) => {
    const span = readStretch(stored, orDefault(stretch, stored.scan.settings), filters)
    if (!span) throw notScored(stored)
    return { ...viewOf(stored, filters), commits: rowsOf(span.entries, span.end) }
  })

const notScored = ({ scan }: StoredScan): AppError =>
  new AppError('not-found', `The ledger of ${scan.repo.name} does not hold these commits yet.`, {
    hint: `Open its Commits tab, or POST to /api/scans/${scan.id}/ledger.`,
  })
