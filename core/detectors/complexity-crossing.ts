import { formatCount, plural } from '../model/format.ts'
import type { Detector } from './detector.ts'
import { courseOf, lifeOf, streaksOf, type Course } from './streaks.ts'
import { aboutFunction, ccOf } from './topics.ts'

/** A function passes the limit on CC, or appears above it. */
export const complexityCrossing: Detector<Course<number> & { limit: number }, 'complexity'> = {
  title: 'Complexity crossing',
  reads: 'code',
  thresholds: {
    complexity: { standard: 10, least: 1, help: 'The highest CC that a function may have without an alert' },
  },
  detect: (series, { complexity: limit }) =>
    series.functionTracks().flatMap((track) =>
      streaksOf(track.readings, (reading) => ccOf(reading) > limit).map((streak) => ({
        ...lifeOf(streak, ccOf),
        ...aboutFunction(track, streak),
        data: { ...courseOf(streak, ccOf, ({ version }) => version), limit },
      })),
    ),
  describe({ name, status, data: { before, first, latest, after, limit } }) {
    const opening = before === null ? `appeared with CC ${first}` : `went from CC ${before} to ${first}`
    const now = latest === first ? '' : `, and is now at ${latest}`
    const end = after === null ? ', and then was removed' : `, and then came back to ${after}`
    return {
      message: `${name} ${opening}, above the limit of ${limit}${status === 'resolved' ? end : now}.`,
      nextStep: `Move ${formatCount(latest - limit)} of its ${plural(latest - 1, 'decision')} into named functions, starting with the longest branch.`,
      whenWorse: `${name} was above the limit already, and went from CC ${formatCount(first)} to ${formatCount(latest)}.`,
      whenResolved: `${name} is no longer above the complexity limit.`,
    }
  },
}
