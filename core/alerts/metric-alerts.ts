import { raisesAlerts, type Filters } from '../scope/filters.ts'
import { RATIOS } from '../trajectory/references.ts'
import { stagesOf, type Sample } from '../trajectory/samples.ts'
import type { Snapshot } from '../trajectory/snapshot.ts'
import type { Alert } from './alert.ts'
import { cloneJumps, locSpikes } from './events.ts'
import { ratioAlerts } from './ratio-alerts.ts'
import type { Thresholds } from './thresholds.ts'

/** Alerts on totals. They are worked out anew for each set of filters. */
export function metricAlerts(
  samples: Sample[],
  snapshots: Snapshot[],
  thresholds: Thresholds,
  filters: Filters,
): Alert[] {
  const stages = stagesOf(snapshots)
  const alerting = stages.map(({ index, files }) => ({
    index,
    files: files.filter((file) => raisesAlerts(filters, file)),
  }))
  return [
    ...RATIOS.flatMap((ratio) => ratioAlerts(ratio, samples, thresholds)),
    ...cloneJumps(alerting, thresholds),
    ...locSpikes(stages, samples, thresholds),
  ]
}
