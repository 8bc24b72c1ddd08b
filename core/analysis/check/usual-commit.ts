import { median } from '../../model/collections.ts'
import type { Deltas } from '../ledger/entry.ts'

export interface Standing {
  change: number
  median: number
  /** The share of the ledger's commits that added less. */
  above: number
}

export interface UsualCommit {
  commits: number
  /** Null when the commits are too few to say what is usual. */
  standings: Record<keyof Deltas, Standing> | null
}

export const LEAST_COMMITS = 10
/** Masses are sums of square roots, so equal ones can differ in their last digits. */
const ROUNDING = 1e-6

/** Null without a ledger. */
export function usualCommitOf(change: Deltas, ledger: Deltas[]): UsualCommit | null {
  const commits = ledger.length
  if (commits < LEAST_COMMITS) return commits === 0 ? null : { commits, standings: null }
  const standingOf = (name: keyof Deltas): Standing => {
    const values = ledger.map((deltas) => deltas[name])
    const less = values.filter((value) => value < change[name] - ROUNDING)
    return { change: change[name], median: median(values), above: less.length / commits }
  }
  return {
    commits,
    standings: {
      deltaLoc: standingOf('deltaLoc'),
      deltaFlaggedLines: standingOf('deltaFlaggedLines'),
      deltaHighCcMass: standingOf('deltaHighCcMass'),
    },
  }
}
