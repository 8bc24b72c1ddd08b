/** A ledger stores each commit's files as they were measured. This gives them as a ruler takes and counts them. */
import { overLimitIn, type Contents, type ScoredFile } from '../../model/files.ts'
import { countRevisions, type Counter, type Ruler } from '../../rulers/ruler.ts'
import type { SeriesOptions } from '../../track/series.ts'
import { editBetween, sideOf, type Change, type LedgerEntry } from './entry.ts'

/**
 * The entries come newest first, and the counter holds the revision after the first of them.
 * An entry gains an edit for each file whose counts it changed without touching it, such as the original of a new copy.
 */
export function* recountedBack(
  entries: Iterable<LedgerEntry>,
  options: SeriesOptions,
  counter: Counter | undefined,
): Generator<LedgerEntry> {
  for (const entry of entries) {
    const [before, after] = takenSides(entry, options.ruler)
    const undone = counter?.apply(sideOf(entry, 'after').files, sideOf(entry, 'before').files)
    yield {
      ...withSides(
        entry,
        { ...before, files: undone?.is ?? before.files },
        { ...after, files: undone?.was ?? after.files },
      ),
      merged: entry.merged?.map((change) => recountedAlone(change, options)),
    }
  }
}

/** For a change whose revision is not known. Copies are sought only among its own files. */
export function recountedAlone<One extends Change>(change: One, { ruler, blobFactsOf }: SeriesOptions): One {
  const sides = countRevisions([sideOf(change, 'before'), sideOf(change, 'after')], ruler, blobFactsOf)
  return withSides(change, ...(sides as [Contents, Contents]))
}

const takenSides = (change: Change, { take }: Ruler): [Contents, Contents] => [
  take(sideOf(change, 'before')),
  take(sideOf(change, 'after')),
]

function withSides<One extends Change>(change: One, before: Contents, after: Contents): One {
  const [earlier, later] = [byPath(before), byPath(after)]
  const edits = change.edits.flatMap((edit) =>
    editBetween(takeOut(earlier, edit.before), takeOut(later, edit.after), edit.linesAdded),
  )
  const untouched = [...later.values()].flatMap((file) => editBetween(takeOut(earlier, file), file, 0))
  return {
    ...change,
    edits: [...edits, ...untouched],
    overLimit: { before: overLimitIn(before), after: overLimitIn(after) },
  }
}

const byPath = ({ files }: Contents): Map<string, ScoredFile> =>
  new Map(files.map((file) => [file.path, file]))

function takeOut(files: Map<string, ScoredFile>, wanted: ScoredFile | undefined): ScoredFile | undefined {
  const file = wanted && files.get(wanted.path)
  if (file) files.delete(file.path)
  return file
}
