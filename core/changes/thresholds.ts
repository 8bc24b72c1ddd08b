/** When alerts fire. They move no score. */
export const THRESHOLDS = {
  complexity: { standard: 10, help: 'The highest CC that a function may have without an alert' },
  cloneJumpGrowth: { standard: 0.25, help: 'How much clone lines must grow between two samples, as a share' },
  cloneJumpLines: { standard: 30, help: 'How many clone lines must be added between two samples' },
}

export type Thresholds = Record<keyof typeof THRESHOLDS, number>

export const THRESHOLD_NAMES = Object.keys(THRESHOLDS) as (keyof Thresholds)[]

export const DEFAULT_THRESHOLDS = Object.fromEntries(
  THRESHOLD_NAMES.map((name) => [name, THRESHOLDS[name].standard]),
) as Thresholds
