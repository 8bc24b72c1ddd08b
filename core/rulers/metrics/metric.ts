import type { Amount } from '../../model/counts.ts'

/** A figure that is charted, listed and checked: an amount that is summed over files, or a ratio of two. */
export interface Metric {
  label: string
  numerator: Amount
  /** The numerator in words, as in "12 flagged lines". */
  unit: string
  /** The key of the numerator's change in JSON. In snake case it names the column. */
  delta: `delta${string}`
  /** A smaller slope is no trend. */
  leastSlope: number
}

/** More of a ratio is always worse. */
export interface RatioMetric extends Metric {
  denominator: Amount
  denominatorUnit: string
  /** The part of the numerator that needs no change, though it is counted. */
  harmless?: Amount
  /** The default threshold of a sustained rise. */
  leastRise: number
  /** The least change that the verdict speaks of. */
  leastMove: number
  nextStep: string
}
