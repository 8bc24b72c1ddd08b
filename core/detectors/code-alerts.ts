import type { FactsOf, Stage } from '../model/files.ts'
import type { CloneGroup } from '../track/clones/groups.ts'
import type { Track } from '../track/function-tracks.ts'
import type { CodeAlert } from './alert.ts'
import { thirdBranches } from './branch-alerts.ts'
import { thirdCopies } from './copy-alerts.ts'
import { complexityCrossings, runaways } from './function-alerts.ts'
import type { Thresholds } from './thresholds.ts'

/** The alerts on functions and clones, for every file. The first stage is the baseline, and opens none. */
export function codeAlertsOf(
  stages: (Stage & { groups: CloneGroup[] })[],
  tracks: Track[],
  factsOf: FactsOf,
  thresholds: Thresholds,
): CodeAlert[] {
  const indexes = stages.map(({ index }) => index)
  return [
    ...tracks.flatMap((track) => [
      ...complexityCrossings(track, thresholds),
      ...runaways(track, indexes, thresholds),
    ]),
    ...thirdBranches(tracks, stages, factsOf, thresholds),
    ...thirdCopies(stages, thresholds),
  ]
}
