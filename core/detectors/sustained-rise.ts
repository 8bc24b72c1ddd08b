import { formatRatio } from '../model/format.ts'
import { METRICS, RATIO_IDS, type RatioId } from '../rulers/metrics/index.ts'
import { bandsOf } from '../rulers/reference.ts'
import type { Detector, Threshold } from './detector.ts'
import { lifeOf, type Streak } from './streaks.ts'
import {
  aboutRatio,
  describeRatio,
  ratioCourseOf,
  readingsOf,
  type RatioCourse,
  type RatioReading,
} from './topics.ts'

// So that a rise from 0.10 to 0.12 counts as 0.02.
const ROUNDING = 1e-9

const LEAST_RISES = Object.fromEntries(
  RATIO_IDS.map((id) => [
    `${id}Rise`,
    {
      standard: METRICS[id].leastRise,
      help: `How much ${METRICS[id].label.toLowerCase()} must rise over those samples`,
    },
  ]),
) as Record<`${RatioId}Rise`, Threshold>

export const sustainedRise: Detector<RatioCourse & { steps: number }, 'riseSamples' | `${RatioId}Rise`> = {
  title: 'Sustained rise',
  about: 'A ratio rises in several frames running.',
  reads: 'totals',
  needsHistory: true,
  thresholds: {
    riseSamples: {
      standard: 3,
      least: 1,
      help: 'In how many samples running verbosity or erosion must rise',
    },
    ...LEAST_RISES,
  },
  detect: (series, limits) =>
    RATIO_IDS.flatMap((id) => {
      const humanMean = bandsOf(id, series.reference)?.human.mean ?? 0
      return risesIn(readingsOf(series, id), limits.riseSamples, limits[`${id}Rise`]).map((rise) => ({
        ...lifeOf(rise, ({ value }) => value),
        ...aboutRatio(series.ruler, id, rise, Math.max(rise.before.value, humanMean)),
        data: { ...ratioCourseOf(series.ruler, id, rise), steps: rise.steps },
      }))
    }),
  figures: ({ before, first }) => [before, first],
  describe(episode) {
    const { before, first, steps } = episode.data
    const when = steps === 1 ? 'in one sample' : `${steps} samples running`
    return describeRatio(episode, `rose ${when}, from ${formatRatio(before, 3)} to ${formatRatio(first, 3)}.`)
  },
}

interface Rise extends Streak<RatioReading> {
  before: RatioReading
  steps: number
}

function risesIn(readings: RatioReading[], leastSteps: number, leastRise: number): Rise[] {
  const rises: Rise[] = []
  let run: RatioReading[] = []
  for (const reading of readings) {
    run = reading.value > (run.at(-1)?.value ?? Infinity) ? [...run, reading] : [reading]
    const [before = reading] = run
    const current = rises.at(-1)
    if (current && !current.after) extend(current, reading)
    else if (run.length > leastSteps && reading.value - before.value + ROUNDING >= leastRise)
      rises.push({ before, during: [reading], after: undefined, steps: run.length - 1 })
  }
  return rises
}

/** A rise lasts until half of it, measured to its peak, is undone. */
function extend(rise: Rise, reading: RatioReading): void {
  const peak = Math.max(...rise.during.map(({ value }) => value))
  if (reading.value <= (rise.before.value + peak) / 2 + ROUNDING) rise.after = reading
  else rise.during.push(reading)
}
