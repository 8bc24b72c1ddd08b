/** What a trajectory is held against. All of it was measured on Python. */

export type Ratio = 'verbosity' | 'erosion'
export type Metric = Ratio | 'loc'
export type Author = 'human' | 'agent'

export const RATIOS: Ratio[] = ['verbosity', 'erosion']
export const METRICS: Metric[] = [...RATIOS, 'loc']
export const AUTHORS: Author[] = ['human', 'agent']

export const METRIC_NAMES: Record<Metric, string> = {
  verbosity: 'Verbosity',
  erosion: 'Erosion',
  loc: 'Size',
}

/** SlopCodeBench v1 (arXiv 2603.24755): 48 human repositories and 990 agent checkpoints. */
export const MEANS: Record<Ratio, Record<Author, { mean: number; deviation: number }>> = {
  verbosity: { human: { mean: 0.15, deviation: 0.06 }, agent: { mean: 0.33, deviation: 0.1 } },
  erosion: { human: { mean: 0.31, deviation: 0.17 }, agent: { mean: 0.68, deviation: 0.2 } },
}

/** The same paper: the share of trajectories in which erosion rose. It gives no growth for erosion. */
export const EROSION_ROSE_IN: Record<Author, number> = { human: 0.55, agent: 0.79 }

/** Median growth. That of verbosity is the paper's; that of size is measured, as docs/method.md describes. */
export const GROWTH: Record<Exclude<Metric, 'erosion'>, Record<Author, number>> = {
  verbosity: { human: 0.25, agent: 0.43 },
  loc: { human: 39.68, agent: 3.0 },
}

/** Median slopes. The paper has none, so they are measured, as docs/method.md describes. */
export const SLOPES: Record<Metric, Record<Author, number>> = {
  verbosity: { human: -0.003, agent: 0.076 },
  erosion: { human: 0.022, agent: 0.137 },
  loc: { human: 1.771, agent: 1.35 },
}

export const SLOPES_CAVEAT =
  'The reference slopes and size growth are rough Python medians: 15 human histories, each years long, and benchmark agent runs, each a few checkpoints from an empty folder.'

/** From the human mean to the agent mean: the unit in which the two ratios can be added. */
export const gapOf = (ratio: Ratio): number => MEANS[ratio].agent.mean - MEANS[ratio].human.mean

/** A mean, give or take one standard deviation. */
export function bandOf(ratio: Ratio, author: Author): { low: number; mean: number; high: number } {
  const { mean, deviation } = MEANS[ratio][author]
  // Rounded, so that a value of exactly 0.21 is inside a band that ends at 0.15 + 0.06.
  return { low: Number((mean - deviation).toFixed(2)), mean, high: Number((mean + deviation).toFixed(2)) }
}
