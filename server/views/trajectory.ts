import { codeAlertsOf } from '../../core/changes/code-alerts.ts'
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../core/changes/thresholds.ts'
import { engineOf } from '../../core/languages/index.ts'
import type { Filters } from '../../core/scope/filters.ts'
import { shallowWarning, type Warning } from '../../core/trajectory/cautions.ts'
import type { Snapshot } from '../../core/trajectory/snapshot.ts'
import { trajectoryOf, type Trajectory } from '../../core/trajectory/trajectory.ts'
import { read, type Db } from '../../db/database.ts'
import { derived } from '../../db/derived.ts'
import { detailReader } from '../../db/measures.ts'
import { getScan, type Scan } from '../../db/scans.ts'
import { loadSnapshots, loadWeekChanges } from '../../db/snapshots.ts'

/** A stored scan through one set of filters. The pages, the downloads and the command line all show this. */
export interface ScanView {
  scan: Scan
  filters: Filters
  trajectory: Trajectory
  /** Unfiltered. */
  snapshots: Snapshot[]
}

export const viewScan = (db: Db, scanId: number, filters: Filters): ScanView =>
  read(db, () => {
    const scan = getScan(db, scanId)
    const snapshots = loadSnapshots(db, scanId)
    const thresholds = thresholdsOf(scan)
    const codeAlerts = derived(db, scanId, 'code-alerts', () =>
      codeAlertsOf(snapshots, detailReader(db), thresholds),
    )
    const { weeksEndMs: endMs, firstKnownWeek } = scan.facts
    const recent = { endMs, firstKnownWeek, changes: loadWeekChanges(db, scanId) }
    const trajectory = trajectoryOf({ snapshots, recent, thresholds, codeAlerts }, filters)
    return {
      scan,
      filters,
      snapshots,
      trajectory: { ...trajectory, warnings: [...scanWarnings(scan), ...trajectory.warnings] },
    }
  })

export const thresholdsOf = ({ facts, settings }: Scan): Thresholds => ({
  ...DEFAULT_THRESHOLDS,
  ...facts.config.thresholds,
  ...settings.thresholds,
})

function scanWarnings({ engine, facts }: Scan): Warning[] {
  const warnings = facts.cutAtMs === null ? [] : [shallowWarning(facts.cutAtMs)]
  if (engine === engineOf(facts.languages)) return warnings
  const message = `This scan was counted by another version of the engine (${engine}).`
  return [...warnings, { code: 'old-engine', message, hint: 'Rescan to count it with this one.' }]
}
