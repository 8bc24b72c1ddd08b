import type { BlobFactsOf, ReviewFacts } from '../facts/measure/facts.ts'
import { unique } from '../model/collections.ts'
import type { Place, ScoredFile } from '../model/files.ts'
import { CopyIndex } from './copies/copy-index.ts'
import { MentionIndex } from './mention-index.ts'
import { countForReview, reviewFactsIn } from './review-reading.ts'
import type { Counter } from './ruler.ts'

const isSameVersion = (one: ScoredFile, other: ScoredFile | undefined): boolean =>
  one.measureId === other?.measureId && one.role === other.role

/** Holds one revision, with its copies and its unused names. A file that keeps its counts stays the same object. */
export class ReviewCounter implements Counter {
  /** By path. A file of any role can use a name, so `measured` has those that are not taken too. */
  private readonly measured = new Map<string, ScoredFile>()
  private readonly counted = new Map<string, ScoredFile>()
  private readonly copies: CopyIndex
  private readonly mentions: MentionIndex

  constructor(
    private readonly factsOf: BlobFactsOf,
    private readonly takes: (place: Place) => boolean,
  ) {
    const reviewFactsOf = (file: ScoredFile): ReviewFacts => reviewFactsIn(factsOf(file))
    this.copies = new CopyIndex((file) => reviewFactsOf(file).copyPrints)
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
    const affected = [
      ...added,
      ...this.copies.update(gone.filter(this.takes), added.filter(this.takes)),
      ...this.mentions.update(gone, added),
    ]
    const is = unique(affected.filter(this.takes)).flatMap((file) => {
      const old = this.counted.get(file.path)
      const found = { copies: this.copies.copiesIn(file), unnamed: this.mentions.unnamedIn(file) }
      if (old && JSON.stringify(old.found) === JSON.stringify(found)) return []
      if (old) was.push(old)
      return countForReview(file, found, this.factsOf(file))
    })
    for (const file of is) this.counted.set(file.path, file)
    return { was, is }
  }
}
