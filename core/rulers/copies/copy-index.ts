import type { CopyPrints } from '../../facts/measure/copy-prints.ts'
import { WINDOW_LINES } from '../../facts/measure/prints.ts'
import { groupBy } from '../../model/collections.ts'
import type { Copy, ScoredFile } from '../../model/files.ts'

/**
 * The copies among some files, kept up to date as files come and go.
 * Invariant: they depend only on which files it holds, and never on the order in which those came.
 */
export class CopyIndex {
  private readonly files = new Set<ScoredFile>()
  private copies = new Map<ScoredFile, Copy[]>()

  constructor(private readonly printsOf: (file: ScoredFile) => CopyPrints) {}

  /** Gives the files that it now holds whose copies may have changed. */
  update(removed: ScoredFile[], added: ScoredFile[]): Iterable<ScoredFile> {
    for (const file of removed) this.files.delete(file)
    for (const file of added) this.files.add(file)
    const all = [...this.files].flatMap((file) =>
      this.printsOf(file).map(([shape, startLine, endLine]) => ({
        file,
        copy: { shape, startLine, endLine, normalLines: WINDOW_LINES },
      })),
    )
    const repeated = [...groupBy(all, ({ copy }) => copy.shape).values()]
      .filter(({ length }) => length > 1)
      .flat()
    this.copies = new Map(
      Array.from(
        groupBy(repeated, ({ file }) => file),
        ([file, found]) => [file, found.map(({ copy }) => copy)],
      ),
    )
    return this.files
  }

  /** In source order. */
  copiesIn(file: ScoredFile): Copy[] {
    return this.copies.get(file) ?? []
  }
}
