import { median } from '../trajectory/theil-sen.ts'

/** What one commit or change added. */
export interface Deltas {
  deltaLoc: number
  deltaFlaggedLines: number
  deltaHighCcMass: number
}

export interface Standing {
  change: number
  median: number
  /** The share of the ledger's commits that added less. */
  above: number
}

export interface UsualMerge {
  commits: number
  /** Null when the commits are too few to say what is usual. */
  standings: Record<keyof Deltas, Standing> | null
}

export const LEAST_COMMITS = 10
/** Masses are sums of square roots, so equal ones can differ in their last digits. */
const ROUNDING = 1e-6

/** Null without a ledger. */
export function usualMergeOf(change: Deltas, ledger: Deltas[]): UsualMerge | null {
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
