/** When alerts fire. They move no score. */
export const THRESHOLDS = {
  branches: { standard: 3, help: 'How many parallel branches open an alert' },
  copies: { standard: 3, help: 'How many copies of a clone open an alert' },
  copyLines: { standard: 4, help: 'How many lines each of those copies must have' },
  complexity: { standard: 10, help: 'The highest CC that a function may have without an alert' },
  runawaySamples: { standard: 3, help: "In how many samples running a complex function's mass must grow" },
  runawayFactor: { standard: 2, help: "By what factor a complex function's mass must grow, however slowly" },
  riseSamples: { standard: 3, help: 'In how many samples running verbosity or erosion must rise' },
  verbosityRise: { standard: 0.02, help: 'How much verbosity must rise over those samples' },
  erosionRise: { standard: 0.05, help: 'How much erosion must rise over those samples' },
  cloneJumpGrowth: { standard: 0.25, help: 'How much clone lines must grow between two samples, as a share' },
  cloneJumpLines: { standard: 30, help: 'How many clone lines must be added between two samples' },
  spikeLines: { standard: 500, help: 'How many lines a size spike must add' },
  spikeFactor: {
    standard: 5,
    help: "How many times the repository's median lines per commit a spike must add",
  },
}

export type Thresholds = Record<keyof typeof THRESHOLDS, number>

/** The thresholds that count things, with the least that means anything. One copy is no clone. */
export const LEAST_COUNTS: Partial<Thresholds> = {
  branches: 2,
  copies: 2,
  copyLines: 1,
  complexity: 1,
  runawaySamples: 1,
  riseSamples: 1,
  cloneJumpLines: 1,
  spikeLines: 1,
}

export const THRESHOLD_NAMES = Object.keys(THRESHOLDS) as (keyof Thresholds)[]

export const DEFAULT_THRESHOLDS = Object.fromEntries(
  THRESHOLD_NAMES.map((name) => [name, THRESHOLDS[name].standard]),
) as Thresholds
