import { median, recordOf, sumBy } from '../../model/collections.ts'
import { isRatio, METRIC_IDS, METRICS, type MetricId } from '../../rulers/metrics/index.ts'
import { GRADED_RATIOS, unitOf, type GradedRatio, type Reference } from '../../rulers/reference.ts'
import type { SamplePoint } from './samples.ts'
import { theilSen, type Fit, type Point } from './theil-sen.ts'

export type Direction = 'rising' | 'falling' | 'no-trend' | 'too-few'

export interface Trend {
  metric: MetricId
  /** The fitted change across the whole trajectory. Unless the metric is a ratio, it is divided by the median value. */
  slope: number | null
  low: number | null
  high: number | null
  /** The fitted line in the metric's own unit, from the progress at which there is first code up to 1. */
  line: { start: number; end: number; fromProgress: number } | null
  first: number | null
  last: number | null
  /** The same as `last`, but null when that is an older value because the latest sample has none. */
  now: number | null
  /** Last over first, minus 1. */
  growth: number | null
  /** The same from where there is a code base, since growth from a first commit of a few lines says nothing. */
  growthOfCodeBase: number | null
  verdict: Direction
  /** With so few samples the interval tells nothing, and the verdict goes by the slope alone. */
  fewSamples: boolean
}

const MIN_SAMPLES = 3
const MIN_SAMPLES_FOR_INTERVAL = 10

export const trendsOf = (samples: SamplePoint[]): Record<MetricId, Trend> =>
  recordOf(METRIC_IDS, (metric) => trendOf(samples, metric))

function trendOf(samples: SamplePoint[], metric: MetricId): Trend {
  // A folder that came late is fitted over the samples in which it exists.
  const living = samples.slice(
    Math.max(
      samples.findIndex(({ size }) => size > 0),
      0,
    ),
  )
  const fromProgress = living[0]?.progress ?? 0
  const points = pointsOf(living, metric).map(({ x, y }) => ({
    x: (x - fromProgress) / (1 - fromProgress),
    y,
  }))
  const values = points.map(({ y }) => y)
  const { growth: growthOfCodeBase } = endsOf(pointsOf(fromCodeBase(samples), metric).map(({ y }) => y))
  const fewSamples = points.length < MIN_SAMPLES_FOR_INTERVAL
  const latest = samples.findLast(({ isComparable }) => isComparable)
  const known = {
    metric,
    ...endsOf(values),
    growthOfCodeBase,
    now: latest ? latest[metric] : null,
    fewSamples,
  }
  const unfitted = { ...known, slope: null, low: null, high: null, line: null }
  if (points.length < MIN_SAMPLES) return { ...unfitted, verdict: 'too-few' }
  const scale = isRatio(metric) ? 1 : median(values)
  if (scale === 0) return { ...unfitted, verdict: 'too-few' }
  const fit = theilSen(points)
  const scaled = { slope: fit.slope / scale, low: fit.low / scale, high: fit.high / scale }
  const line = { start: fit.intercept, end: fit.intercept + fit.slope, fromProgress }
  return { ...known, ...scaled, line, verdict: directionOf(scaled, METRICS[metric].leastSlope, fewSamples) }
}

const pointsOf = (samples: SamplePoint[], metric: MetricId): Point[] =>
  samples.flatMap(({ progress: x, isComparable, [metric]: y }) =>
    y === null || !isComparable ? [] : { x, y },
  )

/** A code base has this many lines, or this share of the most that it ever had. */
const CODE_BASE = { lines: 1000, share: 0.1 }

export const leastCodeBaseOf = (samples: Pick<SamplePoint, 'size'>[]): number =>
  Math.min(CODE_BASE.lines, CODE_BASE.share * Math.max(...samples.map(({ size }) => size)))

/** The ratios of a few first lines are chance. */
export function fromCodeBase<One extends Pick<SamplePoint, 'size'>>(samples: One[]): One[] {
  const least = leastCodeBaseOf(samples)
  return samples.slice(samples.findIndex(({ size }) => size >= least))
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
