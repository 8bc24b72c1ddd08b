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

/** The same paper: median growth of verbosity, over 20 human histories and the agent runs. */
export const VERBOSITY_GROWTH: Record<Author, number> = { human: 0.25, agent: 0.43 }

/** The same paper: the share of trajectories in which erosion rose. */
export const EROSION_ROSE_IN: Record<Author, number> = { human: 0.55, agent: 0.79 }

/** Median slopes of 24 benchmark agent runs on the paper's scorer. They are rough, and none is published for humans. */
export const AGENT_SLOPES: Record<Metric, number> = { verbosity: 0.076, erosion: 0.137, loc: 1.35 }

export const AGENT_SLOPES_CAVEAT =
  'The agent slopes are rough medians of 24 benchmark runs. Each run is a few checkpoints from an empty folder, where a human history is years. No human slope is published.'

/** A mean, give or take one standard deviation. */
export function bandOf(ratio: Ratio, author: Author): { low: number; mean: number; high: number } {
  const { mean, deviation } = MEANS[ratio][author]
  // Rounded, so that a value of exactly 0.21 is inside a band that ends at 0.15 + 0.06.
  return { low: Number((mean - deviation).toFixed(2)), mean, high: Number((mean + deviation).toFixed(2)) }
}
