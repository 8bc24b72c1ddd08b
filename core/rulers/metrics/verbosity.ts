import type { RatioMetric } from './metric.ts'

/** The share of lines that are cloned or flagged by a rule. */
export const verbosity = {
  label: 'Verbosity',
  numerator: 'flaggedLines',
  denominator: 'lines',
  harmless: 'countedOnlyLines',
  unit: 'flagged lines',
  denominatorUnit: 'lines',
  delta: 'deltaFlaggedLines',
  leastSlope: 0.01,
  leastRise: 0.02,
  leastMove: 0.01,
  nextStep:
    'Merge the largest clones first, then follow the advice in the files that gained the most flagged lines.',
} satisfies RatioMetric
