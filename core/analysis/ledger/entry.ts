/** What the ledger stores of a commit: only the files that it changed. Every total is a sum over files. */
import { subtract, type Totals } from '../../model/counts.ts'
import { overLimitIn, totalsOf, type Contents, type ScoredFile, type SkippedFile } from '../../model/files.ts'
import { passes, type Filters } from '../../select/filters.ts'
import { pairFiles } from '../../track/pair-files.ts'
import type { IncomingCommits } from '../agents/incoming.ts'
import { linesAddedBy } from '../trajectory/rates.ts'

/** One file on both sides of a commit, though it moved. */
export interface FileEdit {
  before?: ScoredFile | undefined
  after?: ScoredFile | undefined
  linesAdded: number
}

export interface Change {
  edits: FileEdit[]
  /** Changed files that were past a limit. Their lines count, as they do in a sample's size. */
  overLimit: { before: SkippedFile[]; after: SkippedFile[] }
}

export interface CommitChange extends Change {
  commit: string
  committedAtMs: number
  subject: string
}

export interface LedgerEntry extends CommitChange {
  /** Of a merge that hides the main line: the commits that it brought in, among which causes are sought. */
  merged?: CommitChange[] | undefined
  incoming: IncomingCommits
  /** The source-changing commit before it. Null for the first of a range, which is a baseline with no change. */
  previous: string | null
}

export const changeBetween = (
  before: Contents,
  after: Contents,
  textOf: (file: ScoredFile) => string,
): Change => ({
  edits: pairFiles(before.files, after.files).map((pair) => ({
    ...pair,
    linesAdded: linesAddedBy(pair, textOf),
  })),
  overLimit: { before: overLimitIn(before), after: overLimitIn(after) },
})

/** A file that moves across the edge of a filter is added or deleted, as far as that filter sees. */
export function filterEntry<Entry extends Change & Pick<LedgerEntry, 'merged'>>(
  entry: Entry,
  filters: Filters,
): Entry {
  const { edits, overLimit } = entry
  const kept = (file: ScoredFile | undefined): ScoredFile | undefined =>
    file && passes(filters, file) ? file : undefined
  const keptAll = (files: SkippedFile[]): SkippedFile[] => files.filter((file) => passes(filters, file))
  return {
    ...entry,
    merged: entry.merged?.map((change) => filterEntry(change, filters)),
    edits: edits.flatMap((edit) => editBetween(kept(edit.before), kept(edit.after), edit.linesAdded)),
    overLimit: { before: keptAll(overLimit.before), after: keptAll(overLimit.after) },
  }
}

/** An edit of which a filter or a ruler may see only one side, or neither. */
export function editBetween(
  before: FileEdit['before'],
  after: FileEdit['after'],
  linesAdded: number,
): FileEdit[] {
  if (!after) return before ? [{ before, linesAdded: 0 }] : []
  return [{ before, after, linesAdded: before ? linesAdded : after.counts.lines }]
}

export const sideOf = ({ edits, overLimit }: Change, side: 'before' | 'after'): Contents => ({
  files: edits.flatMap((edit) => edit[side] ?? []),
  skipped: overLimit[side],
})

export const isPartial = ({ overLimit }: Change): boolean =>
  overLimit.before.length + overLimit.after.length > 0

export const deltaOf = (change: Change): Totals =>
  subtract(totalsOf(sideOf(change, 'after')), totalsOf(sideOf(change, 'before')))
