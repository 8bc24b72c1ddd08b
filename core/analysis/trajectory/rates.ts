/** What some commits added for each 1,000 lines. */
import { splitLines } from '../../facts/syntax/text.ts'
import { recordOf } from '../../model/collections.ts'
import type { ScoredFile } from '../../model/files.ts'
import { RATIO_AMOUNTS, type RatioAmount } from '../../rulers/metrics/index.ts'
import type { Pair } from '../../track/matching.ts'

/** What files gained, each taken alone, so that cleaning up one does not hide what another was given. */
export type Added = Record<'lines' | RatioAmount, number>

/** With the counts behind it. */
export interface Rate {
  commits: number
  added: Added
  /** Null with too few commits or lines to tell. */
  perThousandLines: Omit<Added, 'lines'> | null
}

export const LEAST_FOR_A_RATE = { commits: 10, lines: 1000 }

export function rateFrom(commits: number, added: Added): Rate {
  const isEnough = commits >= LEAST_FOR_A_RATE.commits && added.lines >= LEAST_FOR_A_RATE.lines
  const perThousand = (amount: RatioAmount): number => (added[amount] * 1000) / added.lines
  return { commits, added, perThousandLines: isEnough ? recordOf(RATIO_AMOUNTS, perThousand) : null }
}

export const linesAddedBy = (
  { before, after }: Pair<ScoredFile>,
  textOf: (file: ScoredFile) => string,
): number => (before && after ? countNewLines(textOf(before), textOf(after)) : (after?.counts.lines ?? 0))

/** The lines that the old text has no equal for. Unlike in a diff, a line that only moved is not new. */
function countNewLines(before: string, after: string): number {
  const unused = new Map<string, number>()
  for (const line of splitLines(before)) unused.set(line, (unused.get(line) ?? 0) + 1)
  let added = 0
  for (const line of splitLines(after)) {
    const left = unused.get(line)
    if (left) unused.set(line, left - 1)
    else added++
  }
  return added
}
