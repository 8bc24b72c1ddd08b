import { signed } from '../../core/model/format.ts'
import { isRatio, METRIC_NAMES, METRICS, type MetricId } from '../../core/rulers/metrics/index.ts'
import { bandsOf, type Bands, type Reference } from '../../core/rulers/reference.ts'
import { progressAt } from '../../core/select/sampling.ts'
import type { BriefScan, BriefTrend } from '../../server/app/comparison-page.ts'
import { formatScore } from '../format.ts'
import { xOf, type ComparedAxis, type YAxis } from './axes.ts'
import type { Datum } from './figure.ts'

export type ChartedScan = Pick<BriefScan, 'label' | 'courses' | 'trends' | 'arrival'>

/** One metric of several scans, and how to line them up. */
export interface Alignment {
  scans: ChartedScan[]
  metric: MetricId
  x: ComparedAxis
  y: YAxis
  reference: Reference
}

/** Only where sizes differ by an order of magnitude. Closer ones have no round marks between them on such a scale. */
export function isLogarithmic({ scans, metric, y }: Alignment): boolean {
  if (isRatio(metric) || y === 'change') return false
  const sizes = scans.flatMap(({ courses }) => courses[metric].map((value) => value ?? 0)).filter(Boolean)
  return sizes.reduce((a, b) => Math.max(a, b), 0) >= 10 * sizes.reduce((a, b) => Math.min(a, b), Infinity)
}

/** The bands that belong behind the lines. They say nothing of a change. */
export const bandsBehind = ({ metric, y, reference }: Alignment): Bands | undefined =>
  y === 'level' ? bandsOf(metric, reference) : undefined

/** An unknown slope comes last. */
export const steepestFirst = (a: BriefTrend, b: BriefTrend): number =>
  (b.slope ?? -Number.MAX_VALUE) - (a.slope ?? -Number.MAX_VALUE)

export function dataOf({ courses, trends, arrival }: ChartedScan, alignment: Alignment): Datum[] {
  const { metric, x, y } = alignment
  if (x === 'agents' && !arrival) return []
  const hidesZero = isLogarithmic(alignment)
  const start = y === 'change' ? (trends[metric].first ?? 0) : 0
  return courses[metric].map((value, position, { length }) => {
    const axisMs = (courses.seconds[position] ?? 0) * 1000
    const progress = progressAt(position, length)
    return {
      x: x === 'agents' ? axisMs - (arrival?.atMs ?? 0) : xOf({ progress, axisMs }, x),
      y: value === null || (value === 0 && hidesZero) ? null : value - start,
    }
  })
}

export function formatValue(value: number | null, { metric, y }: Alignment): string {
  const format = (magnitude: number | null): string => formatScore(metric, magnitude)
  return y === 'change' ? signed(value, format) : format(value)
}

export const titleOf = (alignment: Alignment): string =>
  [
    METRIC_NAMES[alignment.metric],
    !isRatio(alignment.metric) && `in ${METRICS[alignment.metric].unit}`,
    alignment.y === 'change' && 'change from the start',
    isLogarithmic(alignment) && 'on a log scale',
  ]
    .filter(Boolean)
    .join(', ')
