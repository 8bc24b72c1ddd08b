import { groupBy, median, sumBy } from '../../model/collections.ts'

export interface Point {
  x: number
  y: number
}

export interface Fit {
  slope: number
  intercept: number
  /** Sen's 95% interval for the slope. */
  low: number
  high: number
}

const Z_95 = 1.959963984540054

/** The median of the slopes between all pairs, which a few wild points do not move. Needs two distinct x. */
export function theilSen(points: Point[]): Fit {
  const pairs: number[] = []
  for (const [index, a] of points.entries())
    for (const b of points.slice(index + 1)) pairs.push((b.y - a.y) / (b.x - a.x))
  const slopes = Float64Array.from(pairs).sort()
  const slope = median(slopes)
  const reach = Z_95 * Math.sqrt(kendallVariance(points))
  const ranked = (rank: number): number => slopes[Math.min(Math.max(rank, 0), slopes.length - 1)] ?? slope
  return {
    slope,
    intercept: median(points.map(({ x, y }) => y - slope * x)),
    low: ranked(Math.round((slopes.length - reach) / 2) - 1),
    high: ranked(Math.round((slopes.length + reach) / 2)),
  }
}

/** Equation 2.6 of Sen (1968), with its correction for tied values. */
function kendallVariance(points: Point[]): number {
  const term = (count: number): number => count * (count - 1) * (2 * count + 5)
  const ties = groupBy(points, ({ y }) => y).values()
  return (term(points.length) - sumBy(ties, (tied) => term(tied.length))) / 18
}
