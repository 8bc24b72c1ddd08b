import { comparability } from '../trajectory/samples.ts'
import type { Snapshot } from '../trajectory/snapshot.ts'
import type { CodeAlert } from './alert.ts'
import { thirdBranches } from './branch-alerts.ts'
import type { CloneGroup } from './clone-groups.ts'
import { thirdCopies } from './copy-alerts.ts'
import { complexityCrossings, runaways } from './function-alerts.ts'
import type { DetailOf, Stage, Track } from './function-tracks.ts'
import type { Thresholds } from './thresholds.ts'

/** The alerts on functions and clones, for every file. The first stage is the baseline, and opens none. */
export function codeAlertsOf(
  stages: (Stage & { groups: CloneGroup[] })[],
  tracks: Track[],
  detailOf: DetailOf,
  thresholds: Thresholds,
): CodeAlert[] {
  const indexes = stages.map(({ index }) => index)
  return [
    ...tracks.flatMap((track) => [
      ...complexityCrossings(track, thresholds),
      ...runaways(track, indexes, thresholds),
    ]),
    ...thirdBranches(tracks, stages, detailOf, thresholds),
    ...thirdCopies(stages, thresholds),
  ]
}

/** A file that outgrew a limit is not gone, so the samples that lack it are passed over. */
export function stagesOf(snapshots: Snapshot[]): Stage[] {
  const comparable = comparability(snapshots)
  return snapshots.flatMap(({ files }, position) =>
    comparable[position] ? [{ index: position + 1, files }] : [],
  )
}
