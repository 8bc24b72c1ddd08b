/** The files of a revision, once they have been measured. */
import { sumBy } from './collections.ts'
import { sumCounts, type Counts, type Totals } from './counts.ts'
import { isOverLimit, type SkipReason } from './skip-reasons.ts'

/** What filters look at in a file or an alert. */
export interface Place {
  path: string
  language: string
  isTest: boolean
}

export interface ScoredFile extends Place {
  blob: string
  measureId: number
  counts: Counts
  partlyParsed: boolean
}

export interface SkippedFile extends Place {
  blob: string
  reason: SkipReason
  /** Null where lines mean nothing, as in a notebook, or the blob is missing. */
  lines: number | null
}

/** Some files, in order of path. */
export interface Contents {
  files: ScoredFile[]
  skipped: SkippedFile[]
}

export const filesWhere = ({ files, skipped }: Contents, isKept: (file: Place) => boolean): Contents => ({
  files: files.filter(isKept),
  skipped: skipped.filter(isKept),
})

export const overLimitIn = ({ skipped }: Contents): SkippedFile[] =>
  skipped.filter(({ reason }) => isOverLimit(reason))

export const placeOfFile = ({ path, language, isTest }: Place): Place => ({ path, language, isTest })

export function totalsOf(contents: Contents): Totals {
  const totals = sumCounts(contents.files.map(({ counts }) => counts))
  return { ...totals, size: totals.size + sumBy(overLimitIn(contents), ({ lines }) => lines ?? 0) }
}
