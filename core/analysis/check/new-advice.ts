/** Tells the advice that a change brought in from the advice that it only shifted, moved or touched. */
import type { FactsOf } from '../../facts/measure/facts.ts'
import { compareText } from '../../model/collections.ts'
import type { ScoredFile } from '../../model/files.ts'
import { innermostByLine } from '../../model/span.ts'
import { LAYOUT, type LinesOf } from '../../track/edits.ts'
import { Matching, type Pair } from '../../track/matching.ts'
import { pairFunctions } from '../../track/pair-functions.ts'
import { adviceIn, type ReviewItems } from '../changes/review-queue.ts'

/** `code` is its text without layout. */
export type AdviceHit = ReviewItems['advice'][number] & { code: string }

interface KeyedHit {
  hit: ReviewItems['advice'][number]
  /** Equal for the two sides of one function, or of one file's top level. */
  owner: number | undefined
  code: string
}

/** Stands for a function's ordinal where code is in none. */
const TOP_LEVEL = -1
/** Enough of a hit to know it by, however long it is. */
const KEY_LINES = 12
const KEY_CHARACTERS = 400

export function adviceChanges(
  changed: Pair<ScoredFile>[],
  factsOf: FactsOf,
  linesOf: LinesOf,
): { added: AdviceHit[]; removed: AdviceHit[] } {
  const owners: Pair<{ file: ScoredFile; ordinal: number }>[] = [
    ...pairFunctions(changed, factsOf),
    ...changed.map(({ before, after }) => ({
      before: before && { file: before, ordinal: TOP_LEVEL },
      after: after && { file: after, ordinal: TOP_LEVEL },
    })),
  ]
  const hitsIn = (side: keyof Pair<unknown>): KeyedHit[] => {
    const ids = new Map(owners.map(({ [side]: one }, id) => [one && `${one.ordinal} ${one.file.path}`, id]))
    const files = changed.flatMap((pair) => pair[side] ?? [])
    return files.flatMap((file) => {
      const advice = adviceIn(file, factsOf(file))
      if (advice.length === 0) return []
      const lines = linesOf(file).map((line) => line.replace(LAYOUT, '').slice(0, KEY_CHARACTERS))
      const ordinals = innermostByLine(factsOf(file).functions)
      return advice.map((hit) => ({
        hit,
        owner: ids.get(`${ordinals[hit.startLine] ?? TOP_LEVEL} ${file.path}`),
        code: lines.slice(hit.startLine - 1, Math.min(hit.endLine, hit.startLine + KEY_LINES)).join(''),
      }))
    })
  }
  const pairs = new Matching(hitsIn('before'), hitsIn('after'))
    .byKey(({ hit, owner, code }) => JSON.stringify([hit.rule, owner, code]))
    .byKey(({ hit, code }) => JSON.stringify([hit.rule, code]))
    .byKey(({ hit, owner }) => JSON.stringify([hit.rule, owner]))
    .byLikeness(({ hit }) => hit.rule, containment)
    .pairs()
  return {
    added: pairs
      .flatMap(({ before, after }) => (after && !before ? { ...after.hit, code: after.code } : []))
      .sort((a, b) => compareText(a.path, b.path) || a.startLine - b.startLine),
    removed: pairs.flatMap(({ before, after }) =>
      before && !after ? { ...before.hit, code: before.code } : [],
    ),
  }
}

/** Where a line was broken or joined, the lines of one hit lie within those of the other. */
function containment({ code: one }: KeyedHit, { code: other }: KeyedHit): number {
  const [shorter, longer] = one.length < other.length ? [one, other] : [other, one]
  return longer.includes(shorter) ? shorter.length / longer.length : 0
}
