/** Answers "does this exist already?", by a function's name or by its code. */
import { ROLE } from '../../facts/measure/copy-lines.ts'
import type { ReviewFacts } from '../../facts/measure/facts.ts'
import type { FunctionMeasure } from '../../facts/measure/functions.ts'
import { sumBy } from '../../model/collections.ts'
import type { ScoredFile } from '../../model/files.ts'
import { holdsSpan, type Span } from '../../model/span.ts'
import { Outline } from '../../rulers/copies/outline.ts'

export interface Similar extends Span {
  file: ScoredFile
  name: string
  /** Both run from 0 to 1. */
  byName: number
  byCode: number
}

/** The weight of each distinct line. A line's hash is the same whatever its variables are called. */
type Lines = Map<number, number>

const LEAST = { byName: 0.6, byCode: 0.5, sharedWeight: 12 }

const SYNONYMS = [
  ['get', 'fetch', 'load', 'read', 'retrieve'],
  ['create', 'make', 'build', 'new'],
  ['remove', 'delete', 'drop'],
  ['check', 'validate', 'verify'],
  ['save', 'write', 'store'],
  ['string', 'str', 'text'],
  ['directory', 'dir', 'folder'],
  ['config', 'configuration', 'setting', 'option'],
  ['sleep', 'delay', 'wait'],
]

function wordsOf(name: string): Set<string> {
  const words = (name.split(/[.:#]/).at(-1) ?? '').match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+/gu) ?? []
  return new Set(
    words
      .map((word) => word.toLowerCase().replace(/(?<=\w{3})s$/, ''))
      .map((word) => SYNONYMS.find((group) => group.includes(word))?.[0] ?? word),
  )
}

function likenessOfNames(wanted: Set<string>, name: string): number {
  const words = wordsOf(name)
  const shared = [...words].filter((word) => wanted.has(word)).length
  // One who asks for `retry` wants to hear of `retryWithBackoff`.
  return shared === 0 ? 0 : (shared / wanted.size + shared / (wanted.size + words.size - shared)) / 2
}

function linesOf(outline: Outline, span?: Span): Lines {
  const lines: Lines = new Map()
  for (let line = 0; line < outline.length; line++) {
    const isBody = outline.role(line) === ROLE.logic || outline.role(line) === ROLE.plain
    if (isBody && (!span || holdsSpan(span, outline.spanOf(outline.whole(line)))))
      lines.set(outline.code(line), outline.weight(line) || 1)
  }
  return lines
}

const weightOf = (lines: Iterable<[number, number]>): number => sumBy([...lines], ([, weight]) => weight)

/** How much of the wanted code another holds. A much longer one counts for a little less. */
function likenessOfCode(wanted: Lines, other: Lines): number {
  const [shared, whole] = [weightOf([...wanted].filter(([code]) => other.has(code))), weightOf(wanted)]
  return shared < LEAST.sharedWeight ? 0 : (shared / whole) * (0.8 + (0.2 * shared) / weightOf(other))
}

const isNamed = ({ name, isTopLevel }: FunctionMeasure): boolean => !isTopLevel && !name.endsWith(')')

/** The most alike first. */
export function findSimilar(
  files: ScoredFile[],
  factsOf: (file: ScoredFile) => ReviewFacts,
  { name, code }: { name: string | undefined; code: ReviewFacts | undefined },
): Similar[] {
  const wantedWords = wordsOf(name ?? code?.functions.find(isNamed)?.name ?? '')
  const wantedLines = linesOf(new Outline(code?.copyPrints ?? []))
  const all = files.flatMap((file) => {
    const { functions, copyPrints } = factsOf(file)
    const outline = new Outline(code ? copyPrints : [])
    const mayHoldIt = likenessOfCode(wantedLines, linesOf(outline)) > 0
    return functions.filter(isNamed).map((one) => ({
      file,
      name: one.name,
      startLine: one.startLine,
      endLine: one.endLine,
      byName: likenessOfNames(wantedWords, one.name),
      byCode: mayHoldIt ? likenessOfCode(wantedLines, linesOf(outline, one)) : 0,
    }))
  })
  return all
    .filter(({ byName, byCode }) => byName >= LEAST.byName || byCode >= LEAST.byCode)
    .sort((a, b) => 2 * (b.byCode - a.byCode) + b.byName - a.byName)
}
