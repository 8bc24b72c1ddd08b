import type { BlobFactsOf, ReviewFacts } from '../facts/measure/facts.ts'
import { byPath, unique } from '../model/collections.ts'
import type { Copy, Place, ScoredFile } from '../model/files.ts'
import { CopyIndex } from './copies/copy-index.ts'
import { MentionIndex } from './mention-index.ts'
import { RepeatIndex } from './repeat-index.ts'
import { countedAs, countForReview, reviewFactsIn } from './review-reading.ts'
import type { Counter } from './ruler.ts'
import type { SavedCounter } from './saved-counter.ts'

type Found = NonNullable<ScoredFile['found']>

const isSameCopy = (a: Copy, b: Copy | undefined): boolean =>
  a.shape === b?.shape &&
  a.startLine === b.startLine &&
  a.endLine === b.endLine &&
  a.normalLines === b.normalLines

const isSameFound = (a: Found, b: Found): boolean =>
  a.unnamed.join() === b.unnamed.join() &&
  JSON.stringify(a.repeats) === JSON.stringify(b.repeats) &&
  a.copies.length === b.copies.length &&
  a.copies.every((copy, at) => isSameCopy(copy, b.copies[at]))

const isSameVersion = (one: ScoredFile, other: ScoredFile | undefined): boolean =>
  one.measureId === other?.measureId && one.role === other.role

/** Holds one revision, with its copies, its repeats and its unused names. A file that keeps its counts stays the same object. */
export class ReviewCounter implements Counter {
  /** By path. A file of any role can use a name, so `measured` has those that are not taken too. */
  private readonly measured = new Map<string, ScoredFile>()
  private readonly counted = new Map<string, ScoredFile>()
  private readonly copies: CopyIndex
  private readonly repeats: RepeatIndex
  private readonly mentions: MentionIndex

  constructor(
    private readonly factsOf: BlobFactsOf,
    private readonly takes: (place: Place) => boolean,
  ) {
    const reviewFactsOf = (file: ScoredFile): ReviewFacts => reviewFactsIn(factsOf(file))
    this.copies = new CopyIndex((file) => reviewFactsOf(file).copyPrints)
    this.repeats = new RepeatIndex((file) => reviewFactsOf(file).repeatables ?? [])
    this.mentions = new MentionIndex(reviewFactsOf)
  }

  count(files: ScoredFile[]): ScoredFile[] {
    const paths = new Set(files.map(({ path }) => path))
    this.apply(
      [...this.measured.values()].filter(({ path }) => !paths.has(path)),
      files.filter((file) => !isSameVersion(file, this.measured.get(file.path))),
    )
    return files.flatMap(({ path }) => this.counted.get(path) ?? [])
  }

  apply(removed: ScoredFile[], added: ScoredFile[]): { was: ScoredFile[]; is: ScoredFile[] } {
    const gone = unique([...removed, ...added].flatMap(({ path }) => this.measured.get(path) ?? []))
    const was = gone.flatMap(({ path }) => this.counted.get(path) ?? [])
    for (const { path } of gone) {
      this.measured.delete(path)
      this.counted.delete(path)
    }
    for (const file of added) this.measured.set(file.path, file)
    const [takenOut, takenIn] = [gone.filter(this.takes), added.filter(this.takes)]
    const affected = [
      ...added,
      ...this.copies.update(takenOut, takenIn),
      ...this.repeats.update(takenOut, takenIn),
      ...this.mentions.update(gone, added),
    ]
    const is = unique(affected.filter(this.takes)).flatMap((file) => {
      const old = this.counted.get(file.path)
      const found = {
        copies: this.copies.copiesIn(file),
        repeats: this.repeats.repeatsIn(file),
        unnamed: this.mentions.unnamedIn(file),
      }
      if (old?.found && isSameFound(old.found, found)) return []
      if (old) was.push(old)
      return countForReview(file, found, this.factsOf(file))
    })
    for (const file of is) this.counted.set(file.path, file)
    return { was, is }
  }

  holds(files: ScoredFile[]): boolean {
    return (
      files.length === this.measured.size &&
      files.every((file) => isSameVersion(file, this.measured.get(file.path)))
    )
  }

  save(): SavedCounter {
    const files = [...this.measured.values()].sort(byPath)
    const taken = files.filter(this.takes)
    const results = taken.map(({ path }) => {
      const { counts, found } = this.counted.get(path) as ScoredFile
      return { counts, repeats: found?.repeats ?? [], unnamed: found?.unnamed ?? [] }
    })
    return {
      files,
      results,
      copies: this.copies.save(taken),
      repeats: this.repeats.save(taken),
      mentions: this.mentions.save(files),
    }
  }

  restore({ files, results, copies, repeats, mentions }: SavedCounter): void {
    const taken = files.filter(this.takes)
    this.copies.restore(taken, copies)
    this.repeats.restore(taken, repeats)
    this.mentions.restore(files, mentions)
    for (const file of files) this.measured.set(file.path, file)
    for (const [position, { counts, ...saved }] of results.entries()) {
      const file = taken[position] as ScoredFile
      const found = { copies: this.copies.copiesIn(file), ...saved }
      this.counted.set(file.path, countedAs(file, counts, found))
    }
  }
}
