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

/** In standard deviations of the human projects. Over a smaller gap, their ordinary spread would decide the grade. */
export const LEAST_GAP = 0.5

const humanSpreadOf = ({ human }: Bands): number => human.high - human.mean

/** From the human mean up to the agent mean. Null where they are too close to carry a scale, or the wrong way round. */
export function gapOf(ratio: GradedRatio, { bands }: Reference): number | null {
  const gap = bands[ratio].agent.mean - bands[ratio].human.mean
  return gap > LEAST_GAP * humanSpreadOf(bands[ratio]) ? gap : null
}

/** The unit in which changes of the graded ratios can be added: the gap, or without one the human standard deviation. */
export const unitOf = (ratio: GradedRatio, reference: Reference): number =>
  gapOf(ratio, reference) ?? humanSpreadOf(reference.bands[ratio])

export const bandsOf = (metric: MetricId, { bands }: Reference): Bands | undefined => bands[metric]
