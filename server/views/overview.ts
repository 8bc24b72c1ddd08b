import { isUnfiltered, NO_FILTERS, type Filters } from '../../core/scope/filters.ts'
import { summarise, type Summary } from '../../core/trajectory/summary.ts'
import type { Db } from '../../db/database.ts'
import type { Scan } from '../../db/scans.ts'
import { analyse, type Analysis } from './analysis.ts'
import { trajectoryFor, withScanWarnings } from './trajectory.ts'

// The pages take their types from the server.
export type { InterruptedScan, Scan } from '../../db/scans.ts'

/** A scan in brief, small enough to send a hundred at once. */
export type Overview = Scan & Summary

export const overviewOf = (db: Db, scanId: number, filters: Filters = NO_FILTERS): Overview =>
  analyse(db, scanId, (analysis) => ({ ...analysis.scan, ...summaryOf(analysis, filters) }))

export function summaryOf(analysis: Analysis, filters: Filters): Summary {
  const compute = (): Summary => summarise(trajectoryFor(analysis, filters))
  return withScanWarnings(
    analysis.scan,
    isUnfiltered(filters) ? analysis.derived.get('summary', compute) : compute(),
  )
}
