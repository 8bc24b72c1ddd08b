import { maxBy } from '../../model/collections.ts'
import { formatSlope } from '../../model/format.ts'
import { gapOf, RATIOS, type Ratio } from '../../rulers/references.ts'
import type { Summary } from '../trajectory/summary.ts'

type Trended = Pick<Summary, 'trends'>

/** How fast a scan's rising ratios move, each in units of the distance from its human mean to its agent mean. */
export const slideOf = ({ trends }: Trended): number =>
  risingIn({ trends }).reduce((sum, ratio) => sum + (trends[ratio].slope ?? 0) / gapOf(ratio), 0)

/** Says which of the scans is sliding fastest. */
export function headlineOf(scans: (Trended & { label: string })[]): string {
  const sliding = scans.filter((scan) => slideOf(scan) > 0)
  const fastest = maxBy(sliding, slideOf)
  if (!fastest) return `Neither verbosity nor erosion is rising in any of these ${scans.length}.`
  const slopes = risingIn(fastest).map((ratio) => `${ratio} ${formatSlope(fastest.trends[ratio].slope)}`)
  return `${fastest.label} is sliding fastest: ${slopes.join(', ')}. Verbosity or erosion is rising in ${sliding.length} of ${scans.length}.`
}

const risingIn = ({ trends }: Trended): Ratio[] =>
  RATIOS.filter((ratio) => trends[ratio].verdict === 'rising')
