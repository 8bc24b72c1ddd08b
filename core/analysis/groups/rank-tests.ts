/** Whether two groups differ, by their order alone. */
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- jstat ships no types, and the pages' project must see these too.
/// <reference path="./jstat.d.ts" />
import jstat from 'jstat'
import { groupBy, sumBy } from '../../model/collections.ts'

const MOST_FOR_EXACT = 8

const dominanceOf = (first: number[], second: number[]): number[][] =>
  first.map((a) => second.map((b) => Math.sign(a - b)))
const total = (values: number[]): number => sumBy(values, (value) => value)

/** Two-sided, as scipy's `mannwhitneyu`: exact for a small group with no ties, and else normal, corrected for ties and continuity. */
export function mannWhitneyP(first: number[], second: number[]): number {
  const [m, n] = [first.length, second.length]
  const u = (m * n + Math.abs(total(dominanceOf(first, second).flat()))) / 2
  const ties = sumBy(
    [...groupBy([...first, ...second], (value) => value).values()],
    ({ length }) => length ** 3 - length,
  )
  if (ties === 0 && Math.min(m, n) <= MOST_FOR_EXACT)
    return Math.min(2 * shareAtMost(m * n - u, Math.min(m, n), Math.max(m, n)), 1)
  const deviation = Math.sqrt(((m * n) / 12) * (m + n + 1 - ties / ((m + n) * (m + n - 1))))
  return deviation === 0 ? 1 : Math.min(2 * normalTail((u - (m * n) / 2 - 0.5) / deviation), 1)
}

/** Far out, 1 less the distribution function has no digits left, so Laplace's continued fraction takes over. */
function normalTail(z: number): number {
  if (z < 4) return jstat.normal.cdf(-z, 0, 1)
  let fraction = z
  for (let depth = 40; depth > 0; depth--) fraction = z + depth / fraction
  return Math.exp(-(z ** 2) / 2) / Math.sqrt(2 * Math.PI) / fraction
}

/** The share of all orders whose U is at most this. Their counts are the coefficients of a Gaussian binomial. */
function shareAtMost(u: number, small: number, large: number): number {
  const counts = Array.from({ length: u + 1 }, (_, at): number => Number(at === 0))
  let orders = 1
  for (let step = 1; step <= small; step++) {
    for (let at = u; at >= large + step; at--)
      counts[at] = (counts[at] ?? 0) - (counts[at - large - step] ?? 0)
    for (let at = step; at <= u; at++) counts[at] = (counts[at] ?? 0) + (counts[at - step] ?? 0)
    orders *= (large + step) / step
  }
  return total(counts) / orders
}

/** Above 0 when the first group tends to lie higher. The 95% interval is Feng and Cliff's (2004), as R's effsize gives it from the dominance matrix. */
export function cliffsDelta(first: number[], second: number[]): { delta: number; low: number; high: number } {
  const [m, n] = [first.length, second.length]
  const dominance = dominanceOf(first, second)
  const delta = total(dominance.flat()) / (m * n)
  // Groups that do not overlap would have no variance, so one pair is taken for a tie.
  const centre = Math.abs(delta) === 1 ? (delta * (m * n - 1)) / (m * n) : delta
  const spreadOf = (values: number[]): number => sumBy(values, (value) => (value - centre) ** 2)
  const rows = dominance.map((row) => total(row) / n)
  const columns = dominanceOf(second, first).map((column) => -total(column) / m)
  const unbiased =
    (n ** 2 * spreadOf(rows) + m ** 2 * spreadOf(columns) - spreadOf(dominance.flat())) /
    (m * n * (m - 1) * (n - 1))
  const reach = jstat.studentt.inv(0.975, m + n - 2) ** 2 * Math.max(unbiased, 0)
  const rest = 1 - centre ** 2
  const endOf = (side: number): number =>
    (centre * rest + side * Math.sqrt(reach * (rest ** 2 + reach))) / (rest + reach)
  return { delta, low: Math.min(endOf(-1), delta), high: Math.max(endOf(1), delta) }
}
