import type { Alert } from '../../detectors/alert.ts'
import { openWork } from '../../detectors/fold.ts'
import type { Sample, SamplePoint } from './samples.ts'
import type { Trajectory } from './trajectory.ts'

/** What a list or a comparison shows of a trajectory. */
export interface Summary extends Pick<
  Trajectory,
  'verdict' | 'grade' | 'indicative' | 'trends' | 'languages' | 'warnings' | 'agents'
> {
  points: SamplePoint[]
  /** Those on one function count once. */
  openAlerts: number
  /** The worst few of the open ones. */
  topAlerts: Pick<Alert, 'kind' | 'place' | 'message'>[]
}

const TOP_ALERTS = 3

export function summarise({
  verdict,
  grade,
  indicative,
  trends,
  languages,
  warnings,
  agents,
  samples,
  alerts,
}: Trajectory): Summary {
  const open = openWork(alerts).map(([worst]) => worst)
  return {
    verdict,
    grade,
    indicative,
    trends,
    languages,
    warnings,
    agents,
    points: samples.map(pointOf),
    openAlerts: open.length,
    topAlerts: open.slice(0, TOP_ALERTS).map(({ kind, place, message }) => ({ kind, place, message })),
  }
}

const pointOf = ({ progress, axisMs, verbosity, erosion, size, isComparable }: Sample): SamplePoint => ({
  progress,
  axisMs,
  verbosity,
  erosion,
  size,
  isComparable,
})
