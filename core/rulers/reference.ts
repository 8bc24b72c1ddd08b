/** The human and agent figures that a ruler holds a trajectory against. */
import type { MetricId } from './metrics/index.ts'

export const AUTHORS = ['human', 'agent'] as const
export type Author = (typeof AUTHORS)[number]

/** The grade rests on these, so every reference has their means. */
export const GRADED_RATIOS = ['verbosity', 'erosion'] as const
export type GradedRatio = (typeof GRADED_RATIOS)[number]

/** A mean, give or take one standard deviation. */
export interface Band {
  low: number
  mean: number
  high: number
}

export type Bands = Record<Author, Band>

/** A metric that was not measured is left out, and is drawn with nothing behind it. */
type ByMetric<Value> = Partial<Record<MetricId, Record<Author, Value>>>

export interface Reference {
  names: Record<Author, string>
  /** For an axis or a narrow column. */
  shortNames: Record<Author, string>
  bands: ByMetric<Band> & Record<GradedRatio, Bands>
  slopes: ByMetric<number>
  growth: ByMetric<number>
  /** The share of trajectories in which a metric rose, where its growth is not known. */
  roseIn: ByMetric<number>
  caveat: string
}

/** From the human mean to the agent mean: the unit in which the graded ratios can be added. */
export const gapOf = (ratio: GradedRatio, { bands }: Reference): number =>
  bands[ratio].agent.mean - bands[ratio].human.mean

export const bandsOf = (metric: MetricId, { bands }: Reference): Bands | undefined => bands[metric]
