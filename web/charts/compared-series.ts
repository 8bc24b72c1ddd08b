import type { Reference } from '../../core/analysis/panels/reference.ts'
import { valueOf } from '../../core/analysis/trajectory/samples.ts'
import type { Summary } from '../../core/analysis/trajectory/summary.ts'
import type { Trend } from '../../core/analysis/trajectory/trend.ts'
import { formatCount, formatRatio, signed } from '../../core/model/format.ts'
import type { Metric, Ratio } from '../../core/rulers/references.ts'
import { xOf, type ComparedAxis, type YAxis } from './axes.ts'
import type { Datum } from './figure.ts'

export type ChartedScan = Pick<Summary, 'points' | 'trends' | 'agents'> & { label: string }

/** One metric of several scans, and how to line them up. */
export interface Alignment {
  scans: ChartedScan[]
  metric: Metric
  x: ComparedAxis
  y: YAxis
  reference: Reference
}

/** Repositories differ in size by orders of magnitude. */
export const isLogarithmic = ({ metric, y }: Alignment): boolean => metric === 'loc' && y === 'level'

/** The ratio whose bands belong behind the lines. They say nothing of size, or of a change. */
export const bandedRatio = ({ metric, y }: Alignment): Ratio | undefined =>
  metric !== 'loc' && y === 'level' ? metric : undefined

/** An unknown slope comes last. */
export const steepestFirst = (a: Trend, b: Trend): number =>
  (b.slope ?? -Number.MAX_VALUE) - (a.slope ?? -Number.MAX_VALUE)

export function seriesOf(
  { points, trends, agents: { arrival } }: ChartedScan,
  alignment: Alignment,
): Datum[] {
  const { metric, x, y } = alignment
  if (x === 'agents' && !arrival) return []
  const start = y === 'change' ? (trends[metric].first ?? 0) : 0
  return points.map((point) => {
    const value = valueOf(point, metric)
    return {
      x: x === 'agents' ? point.axisMs - (arrival?.committedAtMs ?? 0) : xOf(point, x),
      y: value === null || (value === 0 && isLogarithmic(alignment)) ? null : value - start,
    }
  })
}

export function formatValue(value: number | null, { metric, y }: Alignment): string {
  const format = (magnitude: number | null): string =>
    metric === 'loc' ? formatCount(magnitude) : formatRatio(magnitude, 3)
  return y === 'change' ? signed(value, format) : format(value)
}
