import type { FactsOf } from '../facts/measure/facts.ts'
import type { Contents } from '../model/files.ts'
import type { Reference } from './references.ts'

/** One way of reading facts. It is a view of a stored scan, so another ruler needs no new scan. */
export interface Ruler {
  id: string
  /** The files that it takes from a revision, each with the counts that the metrics are made of. */
  count: (contents: Contents, factsOf: FactsOf) => Contents
  reference: Reference
}
