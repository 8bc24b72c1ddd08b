import type { Filters } from '../../core/scope/filters.ts'
import type { Summary } from '../../core/trajectory/summary.ts'
import type { Trajectory } from '../../core/trajectory/trajectory.ts'
import type { Db } from '../../db/database.ts'
import type { Scan } from '../../db/scans.ts'
import { analyse } from './analysis.ts'
import { summaryOf } from './overview.ts'
import { shownTrajectory } from './trajectory.ts'

/** What was scanned and how, without what belongs to one database or one day. */
export type ScanLabel = Omit<Scan, 'id' | 'scannedAtMs' | 'repo'> & {
  repo: Pick<Scan['repo'], 'name' | 'source'>
}

/** The data inside an exported page. */
export type Report = { filters: Filters } & (
  { scan: ScanLabel; trajectory: Trajectory } | { compared: (ScanLabel & Summary)[] }
)

export function reportOf(db: Db, scanIds: number[], filters: Filters): Report {
  const [onlyId] = scanIds
  if (onlyId !== undefined && scanIds.length === 1) {
    return analyse(db, onlyId, (analysis) => ({
      filters,
      scan: labelOf(analysis.scan),
      trajectory: shownTrajectory(analysis, filters),
    }))
  }
  return {
    filters,
    compared: scanIds.map((id) =>
      analyse(db, id, (analysis) => ({ ...labelOf(analysis.scan), ...summaryOf(analysis, filters) })),
    ),
  }
}

const labelOf = ({ repo: { name, source }, settings, head, refName, engine, facts }: Scan): ScanLabel => ({
  repo: { name, source },
  settings,
  head,
  refName,
  engine,
  facts,
})
