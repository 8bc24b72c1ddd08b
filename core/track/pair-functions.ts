/** Recognises a function across an edit, a move or a rename of it or its file. */
import type { FactsOf } from '../facts/measure/facts.ts'
import { likeness } from '../facts/measure/fingerprint.ts'
import type { FunctionMeasure } from '../facts/measure/functions.ts'
import { groupBy } from '../model/collections.ts'
import { isHighComplexity } from '../model/counts.ts'
import type { ScoredFile } from '../model/files.ts'
import { holdsSpan } from '../model/span.ts'
import { Matching, type Pair } from './matching.ts'

export interface PlacedFunction extends FunctionMeasure {
  file: ScoredFile
  /** Its place among the functions of its file. */
  ordinal: number
}

/** What tells that two functions are one. */
interface Candidate {
  version: PlacedFunction
  /** Equal for the two sides of one file, though it moved. */
  fileKey: number
}

type Side = keyof Pair<unknown>

const LEAST_LIKENESS = { sameName: 0.2, sameFile: 0.5, anywhere: 0.65 }
/** Short functions look too much alike to be traced across files by likeness alone. */
const LEAST_CC_TO_TRACE = 4

export function pairFunctions(changed: Pair<ScoredFile>[], factsOf: FactsOf): Pair<PlacedFunction>[] {
  const side = (name: keyof Pair<ScoredFile>): Candidate[] =>
    changed.flatMap(({ [name]: file }, fileKey) =>
      file
        ? factsOf(file).functions.map((measure, ordinal) => ({
            version: placed(measure, file, ordinal),
            fileKey,
          }))
        : [],
    )
  const alike = (least: number) => (a: Candidate, b: Candidate) => {
    const share = likeness(a.version.sketch, b.version.sketch)
    return share >= least ? share : 0
  }
  const traceable = ({ version }: Candidate, key: string): string | undefined =>
    version.sketch === '' ? undefined : key
  const pairs = new Matching(side('before'), side('after'))
    .byKey(({ fileKey, version }) => `${fileKey} ${version.bodyHash} ${version.name}`)
    .byUniqueKey(({ fileKey, version }) => `${fileKey} ${version.name}`)
    .byLikeness((one) => traceable(one, `${one.fileKey} ${one.version.name}`), alike(LEAST_LIKENESS.sameName))
    .byKey(({ version }) => `${version.bodyHash} ${version.name}`)
    .byKey((one) => traceable(one, String(one.version.bodyHash)))
    .byKey(({ fileKey, version }) => `${fileKey} ${version.name}`)
    .byUniqueKey(({ fileKey, version }) => `${fileKey} ${version.bodyHash}`)
    .byLikeness((one) => traceable(one, ownName(one.version)), alike(LEAST_LIKENESS.sameName))
    .byLikeness((one) => traceable(one, String(one.fileKey)), alike(LEAST_LIKENESS.sameFile))
    .byLikeness(
      (one) => (one.version.cc < LEAST_CC_TO_TRACE ? undefined : traceable(one, '')),
      alike(LEAST_LIKENESS.anywhere),
    )
    .pairs()
    .map((pair) => ({ before: pair.before?.version, after: pair.after?.version }))
  followIntoCallbacks(pairs, 'before', 'after')
  followIntoCallbacks(pairs, 'after', 'before')
  return pairs
}

const LEAST_SHARE_MOVED = 0.7

/** Where a loop's body becomes a callback, or the other way round, the tangle is the callback's story from then on. */
function followIntoCallbacks(pairs: Pair<PlacedFunction>[], whole: Side, split: Side): void {
  const byFile = groupBy(pairs, (pair) => pair[split]?.file)
  for (const lone of pairs) {
    const inner = lone[split]
    if (!inner || lone[whole] || !isHighComplexity(inner)) continue
    const host = byFile.get(inner.file)?.find(({ [whole]: one, [split]: outer }) => {
      if (!one || !outer || !holdsSpan(outer, inner)) return false
      return one.cc - outer.cc >= inner.cc * LEAST_SHARE_MOVED && inner.cc > outer.cc
    })
    if (!host) continue
    lone[whole] = host[whole]
    host[whole] = undefined
  }
}

/** Spelled out, since a spread makes objects that are many times slower to build and to read. */
function placed(measure: FunctionMeasure, file: ScoredFile, ordinal: number): PlacedFunction {
  const { name, startLine, endLine, cc, size, cognitive, flat, isTopLevel, bodyHash, sketch } = measure
  return { name, startLine, endLine, cc, size, cognitive, flat, isTopLevel, bodyHash, sketch, file, ordinal }
}

export const ownName = ({ name }: FunctionMeasure): string => name.slice(name.lastIndexOf('.') + 1)
