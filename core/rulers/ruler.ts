import type { BlobFacts, BlobFactsOf, Facts } from '../facts/measure/facts.ts'
import type { Contents, LanguageLines, Place, ScoredFile } from '../model/files.ts'
import type { RulerId } from '../select/settings.ts'
import type { Metrics } from './metrics/index.ts'
import type { Reference } from './reference.ts'
import type { SavedCounter } from './saved-counter.ts'

/** Counts files whose counts depend on the rest of their revision. Its work follows what changed since it was last asked. */
export interface Counter {
  /** Moves to the revision that has these files, and gives those that the ruler takes, counted. */
  count: (files: ScoredFile[]) => ScoredFile[]
  /** Makes one change to the revision. Gives the counted files that it touched or recounted, as they were and are. */
  apply: (removed: ScoredFile[], added: ScoredFile[]) => { was: ScoredFile[]; is: ScoredFile[] }
  save: () => SavedCounter
  /** For one that holds nothing yet. */
  restore: (saved: SavedCounter) => void
}

/** One way of reading facts. It is a view of a stored scan, so another ruler needs no new scan. */
export interface Ruler {
  id: RulerId
  /** Tells its stored results from those of any other ruler, a variant of itself included. */
  key: string
  /** As it stands in a sentence. */
  name: string
  metrics: Metrics
  takes: (place: Place) => boolean
  /** The files that it takes from a revision, and those that it lists as left out. */
  take: (contents: Contents) => Contents
  /** A ruler that has none goes by the counts that are stored with each blob. */
  counter?: (factsOf: BlobFactsOf) => Counter
  read: (file: ScoredFile, facts: BlobFacts) => Facts
  referenceFor: (languages: LanguageLines[]) => Reference
}

/** Revisions as a ruler takes and counts them. */
export function countRevisions<Revision extends Contents>(
  revisions: Revision[],
  { take, counter }: Ruler,
  factsOf: BlobFactsOf,
): Revision[] {
  const counting = counter?.(factsOf)
  return revisions.map((revision) => ({
    ...revision,
    ...take(revision),
    ...(counting && { files: counting.count(revision.files) }),
  }))
}
