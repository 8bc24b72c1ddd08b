import { median, recordOf, sumBy } from '../../model/collections.ts'
import { isRatio, METRIC_IDS, METRICS, type MetricId } from '../../rulers/metrics/index.ts'
import { unitOf, GRADED_RATIOS, type GradedRatio, type Reference } from '../../rulers/reference.ts'
import type { SamplePoint } from './samples.ts'
import { theilSen, type Fit, type Point } from './theil-sen.ts'

export type Direction = 'rising' | 'falling' | 'no-trend' | 'too-few'

export interface Trend {
  metric: MetricId
  /** The fitted change across the whole trajectory. Unless the metric is a ratio, it is divided by the median value. */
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

const MIN_SAMPLES = 3
const MIN_SAMPLES_FOR_INTERVAL = 10

export const trendsOf = (samples: SamplePoint[]): Record<MetricId, Trend> =>
  recordOf(METRIC_IDS, (metric) => trendOf(samples, metric))

function trendOf(samples: SamplePoint[], metric: MetricId): Trend {
  const points = samples.flatMap((sample): Point[] => {
    const y = sample[metric]
    return y === null || !sample.isComparable ? [] : [{ x: sample.progress, y }]
  })
  const values = points.map(({ y }) => y)
  const fewSamples = points.length < MIN_SAMPLES_FOR_INTERVAL
  const latest = samples.findLast(({ isComparable }) => isComparable)
  const known = { metric, ...endsOf(values), now: latest ? latest[metric] : null, fewSamples }
  const unfitted = { ...known, slope: null, low: null, high: null, line: null }
  if (points.length < MIN_SAMPLES) return { ...unfitted, verdict: 'too-few' }
  const scale = isRatio(metric) ? 1 : median(values)
  if (scale === 0) return { ...unfitted, verdict: 'too-few' }
  const fit = theilSen(points)
  const scaled = { slope: fit.slope / scale, low: fit.low / scale, high: fit.high / scale }
  const line = { start: fit.intercept, end: fit.intercept + fit.slope }
  return { ...known, ...scaled, line, verdict: directionOf(scaled, METRICS[metric].leastSlope, fewSamples) }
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

export const risingIn = (trends: Record<GradedRatio, Trend>): GradedRatio[] =>
  GRADED_RATIOS.filter((id) => trends[id].verdict === 'rising')

/** How fast the rising ratios move, each in units of the distance from its human mean to its agent mean. */
export const slideOf = (trends: Record<GradedRatio, Trend>, reference: Reference): number =>
  sumBy(risingIn(trends), (id) => (trends[id].slope ?? 0) / unitOf(id, reference))
