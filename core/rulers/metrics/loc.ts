import type { Metric } from './metric.ts'

/** Lines of source. Growing is neither good nor bad, so it stays out of the grade. */
export const loc = {
  label: 'Size',
  numerator: 'size',
  unit: 'lines',
  delta: 'deltaLoc',
  leastSlope: 0.05,
} satisfies Metric
