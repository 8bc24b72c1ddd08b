import { summarise, type Summary } from '../../core/analysis/trajectory/summary.ts'
import { isUnfiltered, NO_FILTERS, type Filters } from '../../core/select/filters.ts'
import type { Db } from '../../db/database.ts'
import type { InterruptedScan, Scan } from '../../db/scans.ts'
import { readScan, type StoredScan } from './stored-scan.ts'
import { trajectoryFor, withScanWarnings } from './trajectory.ts'

// The pages take their types from the server.
export type { InterruptedScan, Scan } from '../../db/scans.ts'

/** A scan in brief, small enough to send a hundred at once. */
export type Overview = Scan & Summary

export const readOverview = (db: Db, scanId: number, filters: Filters = NO_FILTERS): Overview =>
  readScan(db, scanId, (stored) => ({ ...stored.scan, ...summaryOf(stored, filters) }))

export function summaryOf(stored: StoredScan, filters: Filters): Summary {
  const compute = (): Summary => summarise(trajectoryFor(stored, filters))
  return withScanWarnings(
    stored.scan,
    isUnfiltered(filters) ? stored.derived.get('summary', compute) : compute(),
  )
}
