import { sumBy } from '../../model/collections.ts'
import type { Band } from '../reference.ts'

export const meanOf = (values: number[]): number => sumBy(values, (value) => value) / values.length

/** The sample standard deviation. Needs two values. */
export function deviationOf(values: number[]): number {
  const mean = meanOf(values)
  return Math.sqrt(sumBy(values, (value) => (value - mean) ** 2) / (values.length - 1))
}

/** The mean of some ratios, give or take one standard deviation, held between 0 and 1. */
export function bandAround(ratios: number[]): Band {
  const [mean, deviation] = [meanOf(ratios), deviationOf(ratios)]
  return { low: Math.max(mean - deviation, 0), mean, high: Math.min(mean + deviation, 1) }
}

/** Figures are shipped to this many decimals. */
export const rounded = (value: number): number => Number(value.toFixed(4))

/** The share of the others that lie under a value, from 0 to 1. A tie counts half. */
export const rankAmong = (others: number[], value: number): number =>
  meanOf(others.map((other) => (Math.sign(rounded(value) - other) + 1) / 2))

/** How often one of `upper` lies above one of `lower`: 0.5 when the groups are alike, 1 when they do not overlap. */
export const separationOf = (lower: number[], upper: number[]): number =>
  meanOf(upper.map((value) => rankAmong(lower, value)))
