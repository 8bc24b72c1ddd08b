import { consecutivePairs } from '../model/collections.ts'
import { massOf, type Complexity } from '../model/counts.ts'
import { formatCount, plural } from '../model/format.ts'
import { Series } from '../track/series.ts'
import { complexityCrossing } from './complexity-crossing.ts'
import type { Detector } from './detector.ts'
import { courseOf, lifeOf, type Course, type Streak } from './streaks.ts'
import { aboutFunction, complexityAt, isTangledAt, type FunctionReading } from './topics.ts'

type Limits = Record<'complexity' | 'runawaySamples' | 'runawayFactor', number>

const massAt = (reading: FunctionReading): number => massOf(complexityAt(reading))

export const runawayFunction: Detector<Course<Complexity>, keyof Limits> = {
  title: 'Runaway function',
  about: 'A function that is tangled already keeps growing.',
  reads: 'code',
  thresholds: {
    ...complexityCrossing.thresholds,
    runawaySamples: {
      standard: 3,
      least: 1,
      help: "In how many samples running a complex function's mass must grow",
    },
    runawayFactor: {
      standard: 2,
      help: "By what factor a complex function's mass must grow, however slowly",
    },
  },
  detect: (series, limits) =>
    series.functionTracks().flatMap((track) =>
      runawayStreaks(track.readings, series, limits).map((streak) => ({
        ...lifeOf(streak, massAt),
        ...aboutFunction(track, streak),
        data: courseOf(streak, complexityAt, ({ version }) => version),
      })),
    ),
  figures: ({ before, first }) => [before && massOf(before), massOf(first)],
  describe({ name, status, data: { before, first, latest, after } }) {
    const spelt = (figures: Complexity): string =>
      `${formatCount(massOf(figures))} (CC ${figures.cc}, ${plural(figures.size, 'line')})`
    const end = after ? ' It then shrank back.' : ' It was then removed.'
    return {
      message: `${name} kept growing once it was complex: its mass went from ${spelt(before ?? first)} to ${spelt(latest)}.${status === 'resolved' ? end : ''}`,
      nextStep: 'Give its next change a function of its own, and move the branches that it gained out too.',
    }
  },
}

/** Each counts from the function's first reading above the limit, and ends when its mass is back where it was then. */
function runawayStreaks(
  readings: FunctionReading[],
  series: Series,
  limits: Limits,
): Streak<FunctionReading>[] {
  const streaks: Streak<FunctionReading>[] = []
  const isComplex = (reading: FunctionReading): boolean => isTangledAt(reading, limits.complexity)
  for (let start = readings.findIndex(isComplex); start !== -1;) {
    const [before, ...rest] = readings.slice(start) as [FunctionReading, ...FunctionReading[]]
    const calm = rest.findIndex((reading) => !isComplex(reading))
    const opening = firstRunaway([before, ...rest.slice(0, calm === -1 ? undefined : calm)], series, limits)
    const after = opening
      ? rest.find((reading) => reading.index > opening.index && massAt(reading) <= massAt(before))
      : rest[calm]
    const endIndex = after?.index ?? Infinity
    if (opening) {
      const later = rest.filter(({ index }) => index > opening.index && index < endIndex)
      streaks.push({ before, during: [opening, ...later], after })
    }
    start = readings.findIndex((reading) => reading.index >= endIndex && isComplex(reading))
  }
  return streaks
}

function firstRunaway(
  readings: [FunctionReading, ...FunctionReading[]],
  series: Series,
  { runawaySamples, runawayFactor }: Limits,
): FunctionReading | undefined {
  const firstMass = massAt(readings[0])
  let growthsRunning = 0
  for (const [earlier, reading] of consecutivePairs(readings)) {
    const mass = massAt(reading)
    // A frame with no reading is one in which the function stood still.
    if (series.indexBefore(reading.index) !== earlier.index) growthsRunning = 0
    growthsRunning = mass > massAt(earlier) ? growthsRunning + 1 : 0
    if (mass > firstMass && (growthsRunning >= runawaySamples || mass >= runawayFactor * firstMass))
      return reading
  }
  return undefined
}
