/** Finds code that stands in several files, by looking hashes up and never by comparing files in pairs. */
import type { BlobFactsOf } from '../../facts/measure/facts.ts'
import { WINDOW_LINES, type Print } from '../../facts/measure/prints.ts'
import { hashSequence } from '../../facts/syntax/hash.ts'
import { groupBy, sumBy } from '../../model/collections.ts'
import type { ScoredFile } from '../../model/files.ts'
import { lineCountOf, type Span } from '../../model/span.ts'

export interface FileSpan extends Span {
  file: ScoredFile
}

export interface Repeat {
  shape: number
  /** In normalised lines, which no formatter changes. */
  normalLines: number
  copies: FileSpan[]
}

/** One print, with those of its file around it. */
interface Hit {
  file: ScoredFile
  prints: Print[]
  position: number
  print: Print
}

type Hits = [Hit, ...Hit[]]

export const repeatedBlocks = (files: ScoredFile[], factsOf: BlobFactsOf): Repeat[] =>
  Array.from(
    sharedPrints(files, (file) => factsOf(file).blocks),
    ([shape, hits]) => ({
      shape,
      normalLines: hits[0].print[3] ?? 0,
      copies: hits.map((hit) => spanOf(hit, 0, 0)),
    }),
  )

/** Each repeated window grows both ways for as long as all its copies agree. */
export function repeatedWindows(files: ScoredFile[], factsOf: BlobFactsOf): Repeat[] {
  const shared = sharedPrints(files, (file) => factsOf(file).windows)
  const repeats: Repeat[] = []
  for (const [hash, hits] of shared) {
    const [before, after] = [agreedHashes(hits, -1), agreedHashes(hits, 1)]
    const hashes = [...before.toReversed(), hash, ...after]
    // A window with no further copies would only give this span again.
    for (const other of hashes) if (shared.get(other)?.length === hits.length) shared.delete(other)
    const copies = apart(hits.map((hit) => spanOf(hit, -before.length, after.length)))
    if (copies.some((copy) => lineCountOf(copy) >= WINDOW_LINES))
      repeats.push({ shape: hashSequence(hashes), normalLines: hashes.length + WINDOW_LINES - 1, copies })
  }
  return repeats
}

/** The prints that stand in two or more files, by hash. */
function sharedPrints(files: ScoredFile[], printsOf: (file: ScoredFile) => Print[]): Map<number, Hits> {
  const all = files.map((file) => ({ file, prints: printsOf(file) }))
  const mayRepeat = sieve(all.map(({ prints }) => prints))
  const hits: Hit[] = []
  for (const { file, prints } of all) {
    prints.forEach((print, position) => {
      if (mayRepeat(print)) hits.push({ file, prints, position, print })
    })
  }
  const shared = groupBy(hits, ({ print }) => print[0])
  for (const [hash, group] of shared) if (group[0].file === group.at(-1)?.file) shared.delete(hash)
  return shared
}

/** Most prints stand once. Counting them in slots tells so many times faster than a Map does. */
function sieve(lists: Print[][]): (print: Print) => boolean {
  const slots = new Uint8ClampedArray(16 * sumBy(lists, ({ length }) => length))
  const slotOf = (print: Print): number => (print[0] >>> 1) % slots.length
  const countOf = (print: Print): number => slots[slotOf(print)] ?? 0
  for (const prints of lists) for (const print of prints) slots[slotOf(print)] = countOf(print) + 1
  return (print) => countOf(print) > 1
}

/** The windows that all the copies go on to share in one direction. */
function agreedHashes(hits: Hits, direction: 1 | -1): number[] {
  const hashes: number[] = []
  // Code that repeats itself would otherwise grow each copy over the next.
  const room = hits.reduce(
    (least, hit, at) =>
      hits[at - 1]?.file === hit.file ? Math.min(least, hit.position - (hits[at - 1]?.position ?? 0)) : least,
    Infinity,
  )
  for (let offset = direction; hashes.length < room - WINDOW_LINES; offset += direction) {
    const hash = hashAt(hits[0], offset)
    if (hash === undefined || !hits.every((hit) => hashAt(hit, offset) === hash)) break
    hashes.push(hash)
  }
  return hashes
}

/** Undefined where that window does not touch the one on the way to it. */
function hashAt({ prints, position }: Hit, offset: number): number | undefined {
  const [print, nearer] = [prints[position + offset], prints[position + offset - Math.sign(offset)]]
  return print && nearer && print[1] <= nearer[2] && nearer[1] <= print[2] ? print[0] : undefined
}

const spanOf = ({ file, prints, position, print }: Hit, first: number, last: number): FileSpan => ({
  file,
  startLine: (prints[position + first] ?? print)[1],
  endLine: (prints[position + last] ?? print)[2],
})

function apart(copies: FileSpan[]): FileSpan[] {
  const kept: FileSpan[] = []
  for (const copy of copies) {
    const last = kept.at(-1)
    if (last?.file !== copy.file || last.endLine < copy.startLine) kept.push(copy)
  }
  return kept
}
