/** The files of a revision, once they have been measured. */
import { groupBy, sumBy } from './collections.ts'
import { sumCounts, type Counts, type Totals } from './counts.ts'
import type { Location, Span } from './span.ts'

/** What a file is for. The review ruler counts product code alone. */
export const ROLES = ['product', 'test', 'tooling', 'example', 'migration'] as const
export type Role = (typeof ROLES)[number]

/** What filters look at in a file or an alert. */
export interface Place {
  path: string
  language: string
  /** By the paper's ruler, which has a test flag of its own. */
  isTest: boolean
  role: Role
}

/** Code that also stands elsewhere in its revision, in this file or another. */
export interface Copy extends Span {
  /** Equal for all the copies in a group. */
  shape: number
  /** In normalised lines, which no formatter changes. */
  normalLines: number
}

/** A piece that is too small to be a copy, and that a rule asks to write once. */
export interface Repeat extends Span {
  rule: string
  /** Where else it stands. */
  twin: Location
}

export interface ScoredFile extends Place {
  blob: string
  measureId: number
  counts: Counts
  partlyParsed: boolean
  /** What the review ruler found by holding it against the other files of its revision. */
  found?: {
    copies: Copy[]
    repeats: Repeat[]
    /** The hashes of its private names that no other file mentions. */
    unnamed: number[]
  }
}

export interface LanguageLines {
  id: string
  lines: number
}

/** One for each language, the largest first. */
export const languageTotals = (parts: LanguageLines[]): LanguageLines[] =>
  Array.from(
    groupBy(parts, ({ id }) => id),
    ([id, group]) => ({ id, lines: sumBy(group, ({ lines }) => lines) }),
  ).sort((a, b) => b.lines - a.lines)

export const languagesOf = (files: ScoredFile[]): LanguageLines[] =>
  languageTotals(files.map(({ language, counts }) => ({ id: language, lines: counts.lines })))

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

/** The entries that only one of two lists has. Lists that are not in order of path may give some that both have. */
export function differing(before: ScoredFile[], after: ScoredFile[]): Record<'gone' | 'came', ScoredFile[]> {
  const [gone, came]: [ScoredFile[], ScoredFile[]] = [[], []]
  let next = 0
  for (const file of before) {
    for (let other = after[next]; other && other !== file && other.path <= file.path; other = after[++next])
      came.push(other)
    if (after[next] === file) next++
    else gone.push(file)
  }
  return { gone, came: came.concat(after.slice(next)) }
}

export const overLimitIn = ({ skipped }: Contents): SkippedFile[] =>
  skipped.filter(({ reason }) => isOverLimit(reason))

export const placeOfFile = ({ path, language, isTest, role }: Place): Place => ({
  path,
  language,
  isTest,
  role,
})

/** Spelled out, since a spread makes objects that are several times slower to build and to read. */
export const scoredFile = (
  { path, language, isTest, role }: Place,
  blob: string,
  { measureId, counts, partlyParsed }: Pick<ScoredFile, 'measureId' | 'counts' | 'partlyParsed'>,
): ScoredFile => ({ path, language, isTest, role, blob, measureId, counts, partlyParsed })

export function totalsOf(contents: Contents): Totals {
  const totals = sumCounts(contents.files.map(({ counts }) => counts))
  return { ...totals, size: totals.size + sumBy(overLimitIn(contents), ({ lines }) => lines ?? 0) }
}

/** Why a file that holds code was not scored. */
export const SKIP_REASONS = {
  vendored: 'Code from elsewhere, known by its path, its banner or .gitattributes',
  generated: 'Written by a tool, known by its path, its header, its content or .gitattributes',
  minified: 'Known by its name or its very long lines',
  excluded: 'Left out by an include or exclude glob',
  environment: 'Inside node_modules, a virtual environment or a cache',
  declarations: 'Type declarations, which hold no code',
  notebook: 'A notebook, whose JSON is not source',
  'unsupported-language': 'In a language that Slopeline does not score',
  'other-extension':
    'In a language that is scored, but the paper’s ruler takes files by their usual extensions, and this has another or none',
  'other-format':
    'Has the extension of a scored language, but holds something else, such as Qt’s XML in a .ts file',
  'lfs-pointer': 'Kept in Git LFS, so the repository holds only a pointer to it',
  binary: 'Not text',
  'too-large': 'Larger than the file size limit',
  'too-slow': 'Took longer to parse than the time limit',
}

export type SkipReason = keyof typeof SKIP_REASONS

/** These files should have been scored, so a sample that has one is partial. */
export const isOverLimit = (reason: SkipReason): boolean => reason === 'too-large' || reason === 'too-slow'
