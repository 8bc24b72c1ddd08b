import type { Track } from '../changes/function-tracks.ts'
import type { CloneGroup } from '../clones/groups.ts'
import type { DetailOf, Stage } from '../trajectory/snapshot.ts'
import type { CodeAlert } from './alert.ts'
import { thirdBranches } from './branch-alerts.ts'
import { thirdCopies } from './copy-alerts.ts'
import { complexityCrossings, runaways } from './function-alerts.ts'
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
