import type { ReviewFacts } from '../facts/measure/facts.ts'
import { remembered, unique } from '../model/collections.ts'
import type { ScoredFile } from '../model/files.ts'

/** Tells which of a file's private names no other file mentions, as files come and go. */
export class MentionIndex {
  /** By a name's hash: in how many files it stands, and the files that have a hit which rests on it. */
  private readonly fileCounts = new Map<number, number>()
  private readonly owners = new Map<number, Set<ScoredFile>>()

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
      (name) => (this.fileCounts.get(name) ?? 0) === Number(mentions.includes(name)),
    )
  }

  /** Gives the names that some hit rests on. */
  private tally(file: ScoredFile, step: 1 | -1): number[] {
    const { mentions } = this.factsOf(file)
    for (const name of mentions) this.fileCounts.set(name, (this.fileCounts.get(name) ?? 0) + step)
    return mentions.filter((name) => this.owners.has(name))
  }

  private privateNamesIn(file: ScoredFile): number[] {
    return this.factsOf(file).hits.flatMap(({ unlessNamed }) => unlessNamed ?? [])
  }
}
