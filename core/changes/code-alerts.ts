import { comparability } from '../trajectory/samples.ts'
import type { Snapshot } from '../trajectory/snapshot.ts'
import type { CodeAlert } from './alert.ts'
import { complexityCrossings, runaways } from './function-alerts.ts'
import { trackFunctions, type DetailOf, type Stage } from './function-tracks.ts'
import type { Thresholds } from './thresholds.ts'

/** The alerts on functions, for every file of a scan. */
export function codeAlertsOf(snapshots: Snapshot[], detailOf: DetailOf, thresholds: Thresholds): CodeAlert[] {
  const stages = stagesOf(snapshots)
  const indexes = stages.map(({ index }) => index)
  return trackFunctions(stages, detailOf).flatMap((track) => [
    ...complexityCrossings(track, thresholds),
    ...runaways(track, indexes, thresholds),
  ])
}

/** A file that outgrew a limit is not gone, so the samples that lack it are passed over. */
export function stagesOf(snapshots: Snapshot[]): Stage[] {
  const comparable = comparability(snapshots)
  return snapshots.flatMap(({ files }, position) =>
    comparable[position] ? [{ index: position + 1, files }] : [],
  )
}
