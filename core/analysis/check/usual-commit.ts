import { median } from '../../model/collections.ts'
import type { Totals } from '../../model/counts.ts'
import { AMOUNTS, deltasFrom, type Deltas } from '../../rulers/metrics/index.ts'

export interface CommitStanding {
  change: number
  median: number
  /** The share of the ledger's commits that added less. */
  above: number
}

export interface UsualCommit {
  commits: number
  /** Null when the commits are too few to say what is usual. */
  standings: Deltas<CommitStanding> | null
}

export const LEAST_COMMITS = 10
/** Masses are sums of square roots, so equal ones can differ in their last digits. */
const ROUNDING = 1e-6

/** Null without a ledger. A commit that was stored without some amount is passed over. */
export function usualCommitOf(change: Totals, stored: Partial<Totals>[]): UsualCommit | null {
  const ledger = stored.filter((deltas): deltas is Totals =>
    AMOUNTS.every(({ numerator }) => numerator in deltas),
  )
  const commits = ledger.length
  if (commits < LEAST_COMMITS) return commits === 0 ? null : { commits, standings: null }
  const standings = deltasFrom((amount) => {
    const values = ledger.map((deltas) => deltas[amount])
    const less = values.filter((value) => value < change[amount] - ROUNDING)
    return { change: change[amount], median: median(values), above: less.length / commits }
  })
  return { commits, standings }
}
