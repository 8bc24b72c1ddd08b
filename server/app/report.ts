import type { Summary } from '../../core/analysis/trajectory/summary.ts'
import type { Trajectory } from '../../core/analysis/trajectory/trajectory.ts'
import type { Filters } from '../../core/select/filters.ts'
import type { Db } from '../../db/database.ts'
import type { Scan } from '../../db/scans.ts'
import { summaryOf } from './overview.ts'
import { readScan } from './stored-scan.ts'
import { shownTrajectory } from './trajectory.ts'

/** What was scanned and how, without what belongs to one database or one day. */
export type ScanLabel = Omit<Scan, 'id' | 'scannedAtMs' | 'repo'> & {
  repo: Pick<Scan['repo'], 'name' | 'source'>
}

/** The data inside an exported page. */
export type Report = { filters: Filters } & (
  { scan: ScanLabel; trajectory: Trajectory } | { compared: (ScanLabel & Summary)[] }
)

export function readReport(db: Db, scanIds: number[], filters: Filters): Report {
  const [onlyId] = scanIds
  if (onlyId !== undefined && scanIds.length === 1) {
    return readScan(db, onlyId, (stored) => ({
      filters,
      scan: labelOf(stored.scan),
      trajectory: shownTrajectory(stored, filters),
    }))
  }
  return {
    filters,
    compared: scanIds.map((id) =>
      readScan(db, id, (stored) => ({ ...labelOf(stored.scan), ...summaryOf(stored, filters) })),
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
