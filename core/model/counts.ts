/** What a ruler counts in a file, and the sums of that over files. */
import { recordOf } from './collections.ts'

export interface Counts {
  /** Physical lines, blanks and comments included. */
  lines: number
  /** Lines on which code starts: the only ones that can be flagged. */
  codeLines: number
  /** Clone, advice and counted-only lines together. Each belongs to the first of the three that fits. */
  flaggedLines: number
  cloneLines: number
  /** May overlap the clone lines. */
  ruleLines: number
  adviceLines: number
  countedOnlyLines: number
  functions: number
  highCcFunctions: number
  maxCc: number
  totalMass: number
  highCcMass: number
}

/** Counts summed over files. `size` is `lines` plus those of files past a limit, which would else read as deleted. */
export type Totals = Omit<Counts, 'maxCc'> & { size: number }

export type Amount = keyof Totals

export const totalsFrom = (valueOf: (amount: Amount) => number): Totals => ({
  ...recordOf(
    ['size', 'lines', 'codeLines', 'functions', 'highCcFunctions', 'totalMass', 'highCcMass'],
    valueOf,
  ),
  ...recordOf(['flaggedLines', 'cloneLines', 'ruleLines', 'adviceLines', 'countedOnlyLines'], valueOf),
})

export const subtract = (totals: Totals, other: Totals): Totals =>
  totalsFrom((amount) => totals[amount] - other[amount])

/** The count that each scored file adds to an amount. */
export const countBehind = (amount: Amount): Exclude<Amount, 'size'> => (amount === 'size' ? 'lines' : amount)

/** The highest CC that is not high. Erosion is defined by it, so no setting moves it. */
export const CC_LIMIT = 10

/** What erosion is made of. Only the review ruler's reading of a function has the last two. */
export interface Complexity {
  cc: number
  size: number
  cognitive?: number | undefined
  flat?: number | undefined
}

/** What a limit is held against. A function is tangled only when both its complexities pass it. */
export const lesserComplexity = ({ cc, cognitive = cc }: Omit<Complexity, 'size'>): number =>
  Math.min(cc, cognitive)

export const isHighComplexity = (one: Omit<Complexity, 'size'>): boolean => lesserComplexity(one) > CC_LIMIT

export const massOf = ({ cc, size, flat = 0 }: Complexity): number => (cc - flat) * Math.sqrt(size)

/** A ratio with nothing under it is unknown, not 0. */
export const ratio = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole)

/** Every field is named, because a loop over their names would double the time of a filter. */
export function sumCounts(all: Counts[]): Totals {
  const sum = totalsFrom(() => 0)
  for (const counts of all) {
    sum.size += counts.lines
    sum.lines += counts.lines
    sum.codeLines += counts.codeLines
    sum.functions += counts.functions
    sum.highCcFunctions += counts.highCcFunctions
    sum.totalMass += counts.totalMass
    sum.highCcMass += counts.highCcMass
    sum.flaggedLines += counts.flaggedLines
    sum.cloneLines += counts.cloneLines
    sum.ruleLines += counts.ruleLines
    sum.adviceLines += counts.adviceLines
    sum.countedOnlyLines += counts.countedOnlyLines
  }
  return sum
}
