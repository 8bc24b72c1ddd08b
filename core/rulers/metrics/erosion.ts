import type { RatioMetric } from './metric.ts'

/** The share of all functions' mass that lies in complex ones. */
export const erosion = {
  label: 'Erosion',
  numerator: 'highCcMass',
  denominator: 'totalMass',
  unit: 'high-CC mass',
  denominatorUnit: 'mass',
  delta: 'deltaHighCcMass',
  leastSlope: 0.01,
  leastRise: 0.05,
  leastMove: 0.02,
  nextStep: 'Split the heaviest functions above CC 10 first: a few of them hold most of the mass.',
} satisfies RatioMetric
