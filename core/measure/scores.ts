/** The ruler: what is summed over files, and the two ratios of those sums. */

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

export const NO_COUNTS: Readonly<Counts> = {
  lines: 0,
  codeLines: 0,
  flaggedLines: 0,
  cloneLines: 0,
  ruleLines: 0,
  adviceLines: 0,
  countedOnlyLines: 0,
  functions: 0,
  highCcFunctions: 0,
  maxCc: 0,
  totalMass: 0,
  highCcMass: 0,
}

export const COUNT_NAMES = Object.keys(NO_COUNTS) as (keyof Counts)[]

/** The highest CC that is not high. It is part of the ruler, so no setting moves it. */
export const CC_LIMIT = 10

export const isHighComplexity = ({ cc }: { cc: number }): boolean => cc > CC_LIMIT

export const massOf = ({ cc, size }: { cc: number; size: number }): number => cc * Math.sqrt(size)

/** A ratio with nothing under it is unknown, not 0. */
export const ratio = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole)

export const verbosityOf = (counts: Counts): number | null => ratio(counts.flaggedLines, counts.lines)

export const erosionOf = (counts: Counts): number | null => ratio(counts.highCcMass, counts.totalMass)

export function sumCounts(all: readonly Counts[]): Counts {
  const sum = { ...NO_COUNTS }
  for (const name of COUNT_NAMES) {
    sum[name] = all.reduce(
      (total, counts) => (name === 'maxCc' ? Math.max(total, counts[name]) : total + counts[name]),
      0,
    )
  }
  return sum
}
