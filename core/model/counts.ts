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

/** The highest CC that is not high. It is part of the ruler, so no setting moves it. */
export const CC_LIMIT = 10

export const isHighComplexity = ({ cc }: { cc: number }): boolean => cc > CC_LIMIT

export const massOf = ({ cc, size }: { cc: number; size: number }): number => cc * Math.sqrt(size)

/** A ratio with nothing under it is unknown, not 0. */
export const ratio = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole)

export const verbosityOf = (counts: Counts): number | null => ratio(counts.flaggedLines, counts.lines)

export const erosionOf = (counts: Counts): number | null => ratio(counts.highCcMass, counts.totalMass)

/** Spelled out, since looking each count up by its name is many times slower. */
export function sumCounts(all: readonly Counts[]): Counts {
  const sum = { ...NO_COUNTS }
  for (const counts of all) {
    sum.lines += counts.lines
    sum.codeLines += counts.codeLines
    sum.flaggedLines += counts.flaggedLines
    sum.cloneLines += counts.cloneLines
    sum.ruleLines += counts.ruleLines
    sum.adviceLines += counts.adviceLines
    sum.countedOnlyLines += counts.countedOnlyLines
    sum.functions += counts.functions
    sum.highCcFunctions += counts.highCcFunctions
    sum.maxCc = Math.max(sum.maxCc, counts.maxCc)
    sum.totalMass += counts.totalMass
    sum.highCcMass += counts.highCcMass
  }
  return sum
}
