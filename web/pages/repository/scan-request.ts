import { viewQuery, type View } from '../../../core/select/filters.ts'
import type { ScanView } from '../../../server/app/trajectory.ts'

/** What the page shows, with the ruler that it came to, so that every request and download follows it. */
export const viewOf = ({ filters, trajectory: { ruler } }: ScanView): View => ({ ...filters, ruler })

/** A request about this scan, by its ruler and through its filters. */
export const about = <Query extends Record<string, string>>(
  page: ScanView,
  query: Query,
): { param: { id: string }; query: Query } => ({
  param: { id: String(page.scan.id) },
  query: { ...viewQuery(viewOf(page)), ...query },
})
