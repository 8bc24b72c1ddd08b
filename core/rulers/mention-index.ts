import type { ReviewFacts } from '../facts/measure/facts.ts'
import { remembered, unique } from '../model/collections.ts'
import type { ScoredFile } from '../model/files.ts'
import { NO_PAIRS, repack, valuesAt, type PackedPairs } from './packed-pairs.ts'

export interface SavedMentions {
  /** By a name's hash, in how many files it stands. */
  fileCounts: PackedPairs
  /** With the position of each file that has a hit which rests on the name. */
  owners: [name: number, files: number[]][]
}

/** Tells which of a file's private names no other file mentions, as files come and go. */
export class MentionIndex {
  /** By a name's hash: in how many files it stands, and the files that have a hit which rests on it. */
  private readonly fileCounts = new Map<number, number>()
  private readonly owners = new Map<number, Set<ScoredFile>>()
  /** For the names that no file has come or gone with since. */
  private savedCounts = NO_PAIRS

  constructor(private readonly factsOf: (file: ScoredFile) => ReviewFacts) {}

  /** Gives the files that it now holds whose answer may have changed. */
  update(removed: ScoredFile[], added: ScoredFile[]): ScoredFile[] {
    for (const file of removed)
      for (const name of this.privateNamesIn(file)) this.owners.get(name)?.delete(file)
    const touched = [
      ...removed.flatMap((file) => this.tally(file, -1)),
      ...added.flatMap((file) => this.tally(file, 1)),
    ]
    const affected = unique(touched).flatMap((name) => [...(this.owners.get(name) ?? [])])
    for (const file of added)
      for (const name of this.privateNamesIn(file)) remembered(this.owners, name, () => new Set()).add(file)
    return affected
  }

  unnamedIn(file: ScoredFile): number[] {
    const { mentions } = this.factsOf(file)
    return this.privateNamesIn(file).filter(
      (name) => this.fileCount(name) === Number(mentions.includes(name)),
    )
  }

  /** `files` are all that it holds. */
  save(files: ScoredFile[]): SavedMentions {
    const positions = new Map(files.map((file, position) => [file, position]))
    return {
      fileCounts: repack(this.savedCounts, this.fileCounts, (count) => (count > 0 ? [count] : [])),
      owners: [...this.owners]
        .filter(([, owners]) => owners.size > 0)
        .map(([name, owners]) => [name, Array.from(owners, (file) => positions.get(file) as number)]),
    }
  }

  /** For an index that holds nothing yet. */
  restore(files: ScoredFile[], { fileCounts, owners }: SavedMentions): void {
    this.savedCounts = fileCounts
    for (const [name, positions] of owners)
      this.owners.set(name, new Set(positions.map((position) => files[position] as ScoredFile)))
  }

  private fileCount(name: number): number {
    return this.fileCounts.get(name) ?? valuesAt(this.savedCounts, name)[0] ?? 0
  }

  /** Gives the names that some hit rests on. */
  private tally(file: ScoredFile, step: 1 | -1): number[] {
    const { mentions } = this.factsOf(file)
    for (const name of mentions) this.fileCounts.set(name, this.fileCount(name) + step)
    return mentions.filter((name) => this.owners.has(name))
  }

  private privateNamesIn(file: ScoredFile): number[] {
    return this.factsOf(file).hits.flatMap(({ unlessNamed }) => unlessNamed ?? [])
  }
}
