import { NO_FILTERS, type Filters } from '../../core/scope/filters.ts'
import { summarise, type Summary } from '../../core/trajectory/summary.ts'
import { read, type Db } from '../../db/database.ts'
import { derived } from '../../db/derived.ts'
import type { Scan } from '../../db/scans.ts'
import { viewScan } from './trajectory.ts'

/** A scan in brief, small enough to send a hundred at once. */
export type Overview = Scan & Summary

export const overviewOf = (db: Db, scan: Scan, filters: Filters = NO_FILTERS): Overview => ({
  ...scan,
  ...summaryOf(db, scan.id, filters),
})

export function summaryOf(db: Db, scanId: number, filters: Filters = NO_FILTERS): Summary {
  const compute = (): Summary => summarise(viewScan(db, scanId, filters).trajectory)
  const isUnfiltered = JSON.stringify(filters) === JSON.stringify(NO_FILTERS)
  return isUnfiltered ? read(db, () => derived(db, scanId, 'summary', compute)) : compute()
}

// The pages take their types from the server.
export type { InterruptedScan, Scan } from '../../db/scans.ts'
