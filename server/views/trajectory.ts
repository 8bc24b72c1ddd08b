import { byUrgency } from '../../core/alerts/alert.ts'
import { applyDismissals } from '../../core/alerts/dismissals.ts'
import { engineOf } from '../../core/languages/index.ts'
import type { LedgerRow } from '../../core/ledger/rows.ts'
import { isUnfiltered, type Filters } from '../../core/scope/filters.ts'
import type { Snapshot } from '../../core/trajectory/snapshot.ts'
import { trajectoryOf, type StoredScan, type Trajectory } from '../../core/trajectory/trajectory.ts'
import { shallowWarning, type Warning } from '../../core/trajectory/warnings.ts'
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

export const viewOf = (analysis: Analysis, filters: Filters): ScanView => ({
  scan: analysis.scan,
  filters,
  snapshots: analysis.snapshots,
  trajectory: shownTrajectory(analysis, filters),
})

export const shownTrajectory = (analysis: Analysis, filters: Filters): Trajectory =>
  withScanWarnings(analysis.scan, trajectoryFor(analysis, filters))

/** The unfiltered one is stored, so that the first chart waits for no sample's files. */
export function trajectoryFor(analysis: Analysis, filters: Filters): Trajectory {
  const compute = (): Trajectory => trajectoryOf(storedScanOf(analysis), filters)
  const trajectory = isUnfiltered(filters) ? analysis.derived.get('trajectory', compute) : compute()
  const dismissals = listDismissals(analysis.db, analysis.scan.repo.id)
  return { ...trajectory, alerts: applyDismissals(trajectory.alerts, dismissals).sort(byUrgency) }
}

function storedScanOf(analysis: Analysis): StoredScan {
  const { db, scan, snapshots } = analysis
  const { weeksEndMs: endMs, firstKnownWeek, agents } = scan.facts
  return {
    snapshots,
    recent: { endMs, firstKnownWeek, changes: loadWeekChanges(db, scan.id) },
    thresholds: thresholdsOf(scan),
    codeAlerts: analysis.codeAlerts(),
    crossFileLines: analysis.crossFileLines(),
    agents,
  }
}

/** These are never stored, since an upgrade of Slopeline changes them. */
export const withScanWarnings = <Shown extends { warnings: Warning[] }>(scan: Scan, shown: Shown): Shown => ({
  ...shown,
  warnings: [...scanWarnings(scan), ...shown.warnings],
})

function scanWarnings({ engine, facts }: Scan): Warning[] {
  const warnings = facts.cutAtMs === null ? [] : [shallowWarning(facts.cutAtMs)]
  if (engine === engineOf(facts.languages)) return warnings
  const message = `This scan was counted by another version of the engine (${engine}).`
  return [...warnings, { code: 'old-engine', message, hint: 'Rescan to count it with this one.' }]
}
