import { stagesOf, type Sample } from '../analysis/trajectory/samples.ts'
import type { StoredFrame } from '../model/files.ts'
import { RATIOS } from '../rulers/references.ts'
import { raisesAlerts, type Filters } from '../select/filters.ts'
import type { Alert } from './alert.ts'
import { cloneJumps, locSpikes } from './events.ts'
import { ratioAlerts } from './ratio-alerts.ts'
import type { Thresholds } from './thresholds.ts'

/** Alerts on totals. They are worked out anew for each set of filters. */
export function metricAlerts(
  samples: Sample[],
  frames: StoredFrame[],
  thresholds: Thresholds,
  filters: Filters,
): Alert[] {
  const stages = stagesOf(frames)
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
