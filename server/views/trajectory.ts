import { engineOf } from '../../core/languages/index.ts'
import type { LedgerRow } from '../../core/ledger/rows.ts'
import type { Filters } from '../../core/scope/filters.ts'
import { shallowWarning, type Warning } from '../../core/trajectory/cautions.ts'
import type { Snapshot } from '../../core/trajectory/snapshot.ts'
import { trajectoryOf, type Trajectory } from '../../core/trajectory/trajectory.ts'
import type { Db } from '../../db/database.ts'
import { listDismissals } from '../../db/dismissals.ts'
import type { Scan } from '../../db/scans.ts'
import { loadWeekChanges } from '../../db/snapshots.ts'
import { analyse, thresholdsOf, type Analysis } from './analysis.ts'

/** A stored scan through one set of filters. The pages, the downloads and the command line all show this. */
export interface ScanView {
  scan: Scan
  filters: Filters
  trajectory: Trajectory
  /** Unfiltered. */
  snapshots: Snapshot[]
  /** Only where they were asked for, since a ledger is a job of its own. */
  commits?: LedgerRow[]
}

export const viewScan = (db: Db, scanId: number, filters: Filters): ScanView =>
  analyse(db, scanId, (analysis) => viewOf(analysis, filters))

export function viewOf(analysis: Analysis, filters: Filters): ScanView {
  const { db, scan, snapshots } = analysis
  const { weeksEndMs: endMs, firstKnownWeek } = scan.facts
  const stored = {
    snapshots,
    recent: { endMs, firstKnownWeek, changes: loadWeekChanges(db, scan.id) },
    thresholds: thresholdsOf(scan),
    codeAlerts: analysis.codeAlerts(),
    crossFileLines: analysis.crossFileLines(),
    dismissals: listDismissals(db, scan.repo.id),
    agents: scan.facts.agents,
  }
  const { warnings, ...trajectory } = trajectoryOf(stored, filters)
  return {
    scan,
    filters,
    snapshots,
    trajectory: { ...trajectory, warnings: [...scanWarnings(scan), ...warnings] },
  }
}

function scanWarnings({ engine, facts }: Scan): Warning[] {
  const warnings = facts.cutAtMs === null ? [] : [shallowWarning(facts.cutAtMs)]
  if (engine === engineOf(facts.languages)) return warnings
  const message = `This scan was counted by another version of the engine (${engine}).`
  return [...warnings, { code: 'old-engine', message, hint: 'Rescan to count it with this one.' }]
}
