import type { ScanView } from '../../../server/app/trajectory.ts'
import { filterQuery } from '../../state/api.ts'

/** A request about this scan, through its filters. */
export const about = <Query extends Record<string, string>>(
  { scan, filters }: ScanView,
  query: Query,
): { param: { id: string }; query: Query } => ({
  param: { id: String(scan.id) },
  query: { ...filterQuery(filters), ...query },
})
