import type { LedgerRow } from '../../core/analysis/ledger/rows.ts'
import { trajectoryOf, type ScanInputs, type Trajectory } from '../../core/analysis/trajectory/trajectory.ts'
import { shallowWarning, type Warning } from '../../core/analysis/trajectory/warnings.ts'
import { byUrgency } from '../../core/detectors/alert.ts'
import { applyDismissals } from '../../core/detectors/dismissals.ts'
import { engineOf } from '../../core/facts/languages/index.ts'
import type { StoredFrame } from '../../core/model/files.ts'
import { isUnfiltered, type Filters } from '../../core/select/filters.ts'
import type { Db } from '../../db/database.ts'
import { listDismissals } from '../../db/dismissals.ts'
import { loadWeekChanges } from '../../db/frames.ts'
import type { Scan } from '../../db/scans.ts'
import { readScan, thresholdsOf, type StoredScan } from './stored-scan.ts'

/** A stored scan through one set of filters. The pages, the downloads and the command line all show this. */
export interface ScanView {
  scan: Scan
  filters: Filters
  trajectory: Trajectory
  /** Unfiltered. */
  frames: StoredFrame[]
  /** Only where they were asked for, since a ledger is a job of its own. */
  commits?: LedgerRow[]
}

export const readScanView = (db: Db, scanId: number, filters: Filters): ScanView =>
  readScan(db, scanId, (stored) => viewOf(stored, filters))

export const viewOf = (stored: StoredScan, filters: Filters): ScanView => ({
  scan: stored.scan,
  filters,
  frames: stored.frames,
  trajectory: shownTrajectory(stored, filters),
})

export const shownTrajectory = (stored: StoredScan, filters: Filters): Trajectory =>
  withScanWarnings(stored.scan, trajectoryFor(stored, filters))

/** The unfiltered one is stored, so that the first chart waits for no sample's files. */
export function trajectoryFor(stored: StoredScan, filters: Filters): Trajectory {
  const compute = (): Trajectory => trajectoryOf(storedScanOf(stored), filters)
  const trajectory = isUnfiltered(filters) ? stored.derived.get('trajectory', compute) : compute()
  const dismissals = listDismissals(stored.db, stored.scan.repo.id)
  return { ...trajectory, alerts: applyDismissals(trajectory.alerts, dismissals).sort(byUrgency) }
}

function storedScanOf(stored: StoredScan): ScanInputs {
  const { db, scan, frames } = stored
  const { weeksEndMs: endMs, firstKnownWeek, agents } = scan.facts
  return {
    frames,
    recent: { endMs, firstKnownWeek, changes: loadWeekChanges(db, scan.id) },
    thresholds: thresholdsOf(scan),
    codeAlerts: stored.codeAlerts(),
    crossFileLines: stored.crossFileLines(),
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
