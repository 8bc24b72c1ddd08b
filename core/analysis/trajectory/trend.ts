import { median } from '../../model/collections.ts'
import type { Metric } from '../../rulers/references.ts'
import { valueOf, type SamplePoint } from './samples.ts'
import { theilSen, type Fit, type Point } from './theil-sen.ts'

export type Direction = 'rising' | 'falling' | 'no-trend' | 'too-few'

export interface Trend {
  metric: Metric
  /** The fitted change across the whole trajectory. For `loc` it is divided by the median size. */
  slope: number | null
  low: number | null
  high: number | null
  /** The fitted line in the metric's own unit, over progress from 0 to 1. */
  line: { start: number; end: number } | null
  first: number | null
  last: number | null
  /** The same as `last`, but null when that is an older value because the latest sample has none. */
  now: number | null
  /** Last over first, minus 1. */
  growth: number | null
  verdict: Direction
  /** With so few samples the interval tells nothing, and the verdict goes by the slope alone. */
  fewSamples: boolean
}

export const LEAST_SLOPE: Record<Metric, number> = { verbosity: 0.01, erosion: 0.01, loc: 0.05 }
const MIN_SAMPLES = 3
const MIN_SAMPLES_FOR_INTERVAL = 10

export const trendsOf = (samples: SamplePoint[]): Record<Metric, Trend> => ({
  verbosity: trendOf(samples, 'verbosity'),
  erosion: trendOf(samples, 'erosion'),
  loc: trendOf(samples, 'loc'),
})

export function trendOf(samples: SamplePoint[], metric: Metric): Trend {
  const points = samples.flatMap((sample): Point[] => {
    const y = valueOf(sample, metric)
    return y === null || !sample.isComparable ? [] : [{ x: sample.progress, y }]
  })
  const values = points.map(({ y }) => y)
  const fewSamples = points.length < MIN_SAMPLES_FOR_INTERVAL
  const latest = samples.findLast(({ isComparable }) => isComparable)
  const known = { metric, ...endsOf(values), now: latest ? valueOf(latest, metric) : null, fewSamples }
  const unfitted = { ...known, slope: null, low: null, high: null, line: null }
  if (points.length < MIN_SAMPLES) return { ...unfitted, verdict: 'too-few' }
  const scale = metric === 'loc' ? median(values) : 1
  if (scale === 0) return { ...unfitted, verdict: 'too-few' }
  const fit = theilSen(points)
  const scaled = { slope: fit.slope / scale, low: fit.low / scale, high: fit.high / scale }
  const line = { start: fit.intercept, end: fit.intercept + fit.slope }
  return { ...known, ...scaled, line, verdict: directionOf(scaled, LEAST_SLOPE[metric], fewSamples) }
}

function endsOf(values: number[]): Pick<Trend, 'first' | 'last' | 'growth'> {
  const first = values[0] ?? null
  const last = values.at(-1) ?? null
  return { first, last, growth: first && last !== null && values.length > 1 ? last / first - 1 : null }
}

function directionOf(
  { slope, low, high }: Omit<Fit, 'intercept'>,
  leastSlope: number,
  fewSamples: boolean,
): Direction {
  if (slope >= leastSlope && (fewSamples || low > 0)) return 'rising'
  if (slope <= -leastSlope && (fewSamples || high < 0)) return 'falling'
  return 'no-trend'
}
