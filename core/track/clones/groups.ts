/** The clones of one revision, worked out from its facts. */
import type { BlobFacts, BlobFactsOf, Facts, FactsOf } from '../../facts/measure/facts.ts'
import type { FunctionMeasure } from '../../facts/measure/functions.ts'
import { NUMBERS_PER_BLOCK } from '../../facts/measure/prints.ts'
import { byPath, groupBy, remembered, sumBy } from '../../model/collections.ts'
import type { ScoredFile } from '../../model/files.ts'
import type { Location } from '../../model/span.ts'
import { innermostByLine, lineCountOf, type Span } from '../../model/span.ts'
import { repeatsAcross, type FileSpan, type Repeat } from './across-files.ts'
import { LineOwners } from './line-owners.ts'

export interface CloneCopy extends Span {
  file: ScoredFile
  /** The function that it is or lies in. Empty outside any. */
  name: string
  isWholeFunction: boolean
}

export interface CloneGroup {
  shape: number
  acrossFiles: boolean
  /** Of one copy: the shortest. */
  lines: number
  /** The same in normalised lines, which no formatter changes. 0 where the code does one thing at most. */
  normalLines: number
  copies: CloneCopy[]
}

export const locationOf = ({ file, startLine, endLine }: CloneCopy): Location => ({
  path: file.path,
  startLine,
  endLine,
})

/** The paper's clones: the groups within each file, in order of path, and then those across files, longest first. */
export function cloneGroupsOf(files: ScoredFile[], factsOf: BlobFactsOf): CloneGroup[] {
  const sorted = files.toSorted(byPath)
  const within = sorted.flatMap((file) => repeatsWithin(file, factsOf(file)))
  const across = maximal(repeatsAcross(sorted, factsOf))
  return [
    ...within.map((repeat) => groupOf(repeat, false, factsOf)),
    ...across.map((repeat) => groupOf(repeat, true, factsOf)),
  ]
}

/**
 * The review ruler's copies, which it found as it counted the files. The longest come first.
 * With `shapes`, only the groups of those.
 */
export function copyGroupsOf(files: ScoredFile[], factsOf: FactsOf, shapes?: Set<number>): CloneGroup[] {
  const groups = new Map<number, CloneGroup>()
  for (const file of files)
    file.found?.copies.forEach((copy, position) => {
      const { shape, normalLines } = copy
      if (shapes?.has(shape) === false) return
      const group = groups.get(shape) ?? {
        shape,
        acrossFiles: false,
        lines: Infinity,
        normalLines,
        copies: [],
      }
      groups.set(shape, group)
      group.copies.push(copiesIn(file, factsOf)[position] as CloneCopy)
      group.acrossFiles ||= file !== group.copies[0]?.file
      group.lines = Math.min(group.lines, lineCountOf(copy))
      group.normalLines = Math.min(group.normalLines, normalLines)
    })
  return [...groups.values()].sort((a, b) => b.normalLines - a.normalLines)
}

const namedCopies = new WeakMap<ScoredFile, CloneCopy[]>()

/** Frames that share a file share its copies. */
const copiesIn = (file: ScoredFile, factsOf: FactsOf): CloneCopy[] =>
  remembered(namedCopies, file, () =>
    (file.found?.copies ?? []).map(({ startLine, endLine }) =>
      copyOf({ file, startLine, endLine }, factsOf(file)),
    ),
  )

const groupOf = (
  { shape, normalLines, copies }: Repeat,
  acrossFiles: boolean,
  factsOf: FactsOf,
): CloneGroup => ({
  shape,
  acrossFiles,
  lines: copies.reduce((least, copy) => Math.min(least, lineCountOf(copy)), Infinity),
  normalLines,
  copies: copies.map((copy) => copyOf(copy, factsOf(copy.file))),
})

function repeatsWithin(file: ScoredFile, { clones, blocks }: BlobFacts): Repeat[] {
  if (clones.length === 0) return []
  const sizes = new Map<number | undefined, number | undefined>()
  for (let at = 0; at < blocks.length; at += NUMBERS_PER_BLOCK) sizes.set(blocks[at], blocks[at + 3])
  return Array.from(
    groupBy(clones, ({ shape }) => shape),
    ([shape, copies]) => ({
      shape,
      normalLines: sizes.get(shape) ?? 0,
      copies: copies.map(({ startLine, endLine }) => ({ file, startLine, endLine })),
    }),
  )
}

/** Drops each repeat that lies wholly in a longer one with as many copies. */
function maximal(repeats: Repeat[]): Repeat[] {
  const byCount = new Map<number, LineOwners<true>>()
  return repeats
    .map((repeat) => ({ repeat, length: sumBy(repeat.copies, lineCountOf) / repeat.copies.length }))
    .sort((a, b) => b.length - a.length)
    .flatMap(({ repeat }) => {
      const covered = remembered(byCount, repeat.copies.length, () => new LineOwners<true>())
      if (repeat.copies.every((copy) => covered.of(copy).every(Boolean))) return []
      for (const copy of repeat.copies) covered.claim(copy, true)
      return repeat
    })
}

function copyOf(span: FileSpan, facts: Facts): CloneCopy {
  const { file, startLine, endLine } = span
  const owner = functionAt(facts, span)
  const isWholeFunction = owner !== undefined && owner.startLine >= startLine && owner.endLine <= endLine
  return { file, startLine, endLine, name: owner?.name ?? '', isWholeFunction }
}

const ordinalsByLine = new WeakMap<FunctionMeasure[], Int32Array>()

/** The innermost function at the first line of a span that has one. Callbacks of a line or two are passed over. */
function functionAt({ functions }: Facts, { startLine, endLine }: Span): FunctionMeasure | undefined {
  const ordinals = ordinalsByLine.get(functions) ?? innermostByLine(functions, 3)
  ordinalsByLine.set(functions, ordinals)
  const isFunction = (ordinal: number): boolean => ordinal >= 0 && !functions[ordinal]?.isTopLevel
  return functions[ordinals.subarray(startLine, endLine + 1).find(isFunction) ?? -1]
}
