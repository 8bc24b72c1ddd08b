import type { Trajectory } from '../../../core/analysis/trajectory/trajectory.ts'
import type { Filters } from '../../../core/select/filters.ts'
import type { Scan } from '../../../server/app/overview.ts'
import { filterQuery } from '../../state/api.ts'

/** What every part of the repository page knows. */
export interface ScanPage {
  scan: Scan
  filters: Filters
  trajectory: Trajectory
}

/** A request about this scan, through its filters. */
export const about = <Query extends Record<string, string>>(
  { scan, filters }: ScanPage,
  query: Query,
): { param: { id: string }; query: Query } => ({
  param: { id: String(scan.id) },
  query: { ...filterQuery(filters), ...query },
})
