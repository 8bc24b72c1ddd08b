import { formatCount, formatRatio, signed } from '../../core/format.ts'
import type { Reference } from '../../core/panels/reference.ts'
import type { Metric } from '../../core/trajectory/references.ts'
import { valueOf } from '../../core/trajectory/samples.ts'
import type { Summary } from '../../core/trajectory/summary.ts'
import { xOf, type ComparedAxis } from './axes.ts'
import type { Datum } from './figure.ts'

export type Named = Pick<Summary, 'points' | 'trends' | 'agents'> & { label: string }

/** One metric of several scans, and how to line them up. */
export interface Alignment {
  scans: Named[]
  metric: Metric
  x: ComparedAxis
  y: 'level' | 'change'
  reference: Reference
}

/** Repositories differ in size by orders of magnitude. */
export const isLogarithmic = ({ metric, y }: Alignment): boolean => metric === 'loc' && y === 'level'

export function seriesOf({ points, trends, agents: { arrival } }: Named, alignment: Alignment): Datum[] {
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

const MAX_LABEL_LENGTH = 24

/** Keeps both ends, since names can differ at either. */
export function clipped(label: string, length = MAX_LABEL_LENGTH): string {
  const kept = Math.max(Math.floor((length - 1) / 2), 1)
  return label.length > length ? `${label.slice(0, kept)}…${label.slice(-kept)}` : label
}
