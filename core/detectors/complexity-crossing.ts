import { lesserComplexity, type Complexity } from '../model/counts.ts'
import { formatCount, plural } from '../model/format.ts'
import type { Detector } from './detector.ts'
import { courseOf, lifeOf, streaksOf, type Course } from './streaks.ts'
import { aboutFunction, complexityAt, isTangledAt } from './topics.ts'

/** One more `if` at the limit is no reason to stop a change. */
const WELL_PAST = 1.5

type Crossing = Course<Complexity> & { limit: number }

export const complexityCrossing: Detector<Crossing, 'complexity'> = {
  title: 'Complexity crossing',
  about: 'A function becomes tangled, or appears so.',
  reads: 'code',
  thresholds: {
    complexity: {
      standard: 10,
      least: 1,
      help: 'A function is tangled when its CC and its cognitive complexity both pass this',
    },
  },
  detect: (series, { complexity: limit }) =>
    series.functionTracks().flatMap((track) =>
      streaksOf(track.readings, (reading) => isTangledAt(reading, limit)).map((streak) => ({
        ...lifeOf(streak, (reading) => complexityAt(reading).cc),
        ...aboutFunction(track, streak),
        data: { ...courseOf(streak, complexityAt, ({ version }) => version), limit },
      })),
    ),
  isRecommended: ({ data: { before, latest, limit } }) =>
    lesserComplexity(latest) >= limit * WELL_PAST && latest.cc - (before?.cc ?? 0) >= limit * (WELL_PAST - 1),
  figures: ({ before, first }) => [before?.cc ?? null, first.cc],
  describe({ name, status, data }) {
    const { first, latest, limit } = data
    return {
      message: `${name} ${storyOf(data, status === 'resolved')}.`,
      nextStep:
        (latest.cognitive ?? Infinity) < latest.cc
          ? `Move its longest branches into named functions, until its cognitive complexity of ${latest.cognitive} is ${limit} or less.`
          : `Move ${formatCount(latest.cc - limit)} of its ${plural(latest.cc - 1, 'decision')} into named functions, starting with the longest branch.`,
      whenWorse: `${name} was above the limit already, and went from CC ${formatCount(first.cc)} to ${formatCount(latest.cc)}.`,
      whenResolved: `${name} is no longer above the complexity limit.`,
    }
  },
}

/** It is told in CC, unless that stood above the limit before or after, and so only cognitive complexity crossed it. */
function storyOf({ before, first, latest, after, limit }: Crossing, isResolved: boolean): string {
  const isByCc = [before, after].every((calm) => !calm || calm.cc <= limit)
  const figure = ({ cc, cognitive = cc }: Complexity): number => (isByCc ? cc : cognitive)
  const measure = isByCc ? 'CC' : 'cognitive complexity'
  const opening = before ? `went from ${measure} ${figure(before)} to` : `appeared with ${measure}`
  const now = figure(latest) === figure(first) ? '' : `, and is now at ${figure(latest)}`
  const end = after ? `, and then came back to ${figure(after)}` : ', and then was removed'
  return `${opening} ${figure(first)}, above the limit of ${limit}${isResolved ? end : now}`
}
