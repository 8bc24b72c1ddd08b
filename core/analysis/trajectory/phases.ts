/** A ratio's story in at most three phases. Each starts and ends at a sample, so it quotes only values that the code had. */
import { consecutivePairs, maxBy, median, sumBy } from '../../model/collections.ts'
import type { RatioId } from '../../rulers/metrics/index.ts'
import type { Sample } from './samples.ts'

export interface Moment {
  index: number
  commit: string
  atMs: number
  subject: string
  value: number
}

export interface Phase {
  metric: RatioId
  from: Moment
  to: Moment
  direction: 'rising' | 'falling' | 'level'
  /** Of a rise that went well past its end and came back. */
  peak: number | null
}

/** By positions in a list of values. */
export interface Segment {
  from: number
  to: number
  direction: Phase['direction']
  /** What a straight line leaves unexplained. */
  error: number
}

/** A turn must explain this many times the variance of the noise. Chance seldom reaches it in 500 values. */
const COST_OF_A_TURN = 30
const NOISE_IN_A_CHANGE = 3

export function phasesOf(samples: Sample[], metric: RatioId, leastChange: number): Phase[] {
  const moments = samples.flatMap(
    ({ index, commit, subject, axisMs: atMs, isComparable, [metric]: value }) =>
      value === null || !isComparable ? [] : { index, commit, subject, atMs, value },
  )
  return segmentsOf(
    moments.map(({ value }) => value),
    leastChange,
  ).map(({ from: first, to: last, direction }) => {
    const [from, to] = [moments[first] as Moment, moments[last] as Moment]
    const highest = Math.max(...moments.slice(first, last).map(({ value }) => value))
    const isSpike =
      direction === 'rising' && highest - to.value > Math.max((to.value - from.value) / 2, leastChange)
    return { metric, from, to, direction, peak: isSpike ? highest : null }
  })
}

/** The best fit of up to three straight lines, of which no two in a row go the same way. */
export function segmentsOf(values: number[], leastChange: number): Segment[] {
  const last = values.length - 1
  if (last < 1) return []
  const noise = Math.max(noiseIn(values), leastChange / (2 * NOISE_IN_A_CHANGE))
  const segment = fitter(values, leastChange, noise)
  const costOf = (story: Segment[]): number =>
    consecutivePairs(story).some(([a, b]) => a.direction === b.direction)
      ? Infinity
      : sumBy(story, ({ error }) => error + COST_OF_A_TURN * noise ** 2)
  function* stories(): Generator<Segment[]> {
    yield [segment(0, last)]
    for (let turn = 1; turn < last; turn++) {
      const first = segment(0, turn)
      yield [first, segment(turn, last)]
      for (let next = turn + 1; next < last; next++) yield [first, segment(turn, next), segment(next, last)]
    }
  }
  return maxBy(stories(), (story) => -costOf(story)) as Segment[]
}

/** The standard deviation around a trend, from how each value departs from its neighbours. Turns and jumps are too few to move it. */
function noiseIn(values: number[]): number {
  const steps = consecutivePairs(values).map(([a, b]) => b - a)
  const bends = consecutivePairs(steps).map(([a, b]) => Math.abs(b - a))
  // Of normal noise, the median bend is 0.6745 × √6 standard deviations.
  return bends.length < 4 ? 0 : median(bends) / (0.6745 * Math.sqrt(6))
}

/** Least squares over any stretch in constant time, from running sums. */
function fitter(values: number[], leastChange: number, noise: number): (from: number, to: number) => Segment {
  const running = (termOf: (value: number, at: number) => number): ((from: number, to: number) => number) => {
    const sums = [0]
    for (const [at, value] of values.entries()) sums.push((sums[at] as number) + termOf(value, at))
    return (from, to) => (sums[to + 1] as number) - (sums[from] as number)
  }
  const [sumY, sumXY, sumYY] = [running((y) => y), running((y, x) => x * y), running((y) => y * y)]
  return (from, to) => {
    const count = to - from + 1
    const covariance = sumXY(from, to) - ((from + to) / 2) * sumY(from, to)
    const slope = covariance / ((count * (count ** 2 - 1)) / 12)
    const [fitted, actual] = [slope * (to - from), (values[to] as number) - (values[from] as number)]
    const isChange =
      fitted * actual > 0 &&
      Math.abs(actual) >= leastChange &&
      Math.abs(fitted) >= Math.max(leastChange / 2, NOISE_IN_A_CHANGE * noise)
    const way = fitted > 0 ? 'rising' : 'falling'
    const error = sumYY(from, to) - sumY(from, to) ** 2 / count - slope * covariance
    return { from, to, direction: isChange ? way : 'level', error }
  }
}
