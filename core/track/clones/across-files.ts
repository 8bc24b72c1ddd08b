/** Finds code that stands in several files, by looking hashes up and never by comparing files in pairs. */
import type { BlobFacts, BlobFactsOf } from '../../facts/measure/facts.ts'
import { NUMBERS_PER_BLOCK, NUMBERS_PER_WINDOW, WINDOW_LINES } from '../../facts/measure/prints.ts'
import { hashSequence } from '../../facts/syntax/hash.ts'
import type { ScoredFile } from '../../model/files.ts'
import { codeLineMarks, type Span } from '../../model/span.ts'
import { PrintTable } from './print-table.ts'

export interface FileSpan extends Span {
  file: ScoredFile
}

export interface Repeat {
  shape: number
  /** In normalised lines, which no formatter changes. */
  normalLines: number
  copies: FileSpan[]
}

/** A repeat, by the first print of each copy. A copy ends `reach` prints further on. */
interface Stretch extends Omit<Repeat, 'copies'> {
  starts: Int32Array
  reach: number
}

/** Both of these take files in order of path. */
export const repeatsAcross = (files: ScoredFile[], factsOf: BlobFactsOf): Repeat[] =>
  searchesOf(files.map(factsOf)).flatMap(([table, stretches]) =>
    Array.from(stretches, ({ shape, normalLines, starts, reach }) => ({
      shape,
      normalLines,
      copies: Array.from(starts, (start) => ({
        file: files[table.owner(start) as number] as ScoredFile,
        startLine: table.startLine(start),
        endLine: table.endLine(start + reach),
      })),
    })),
  )

/** For each file, how many of its code lines lie in any of those repeats. */
export function linesRepeatedAcross(files: ScoredFile[], factsOf: BlobFactsOf): number[] {
  const facts = files.map(factsOf)
  const marks = facts.map(({ codeRuns }) => codeLineMarks(codeRuns))
  const counts = facts.map(() => 0)
  for (const [table, stretches] of searchesOf(facts)) {
    // Noted by print first, since going through the files in order is several times faster than jumping between them.
    const endLines = new Int32Array(table.length)
    for (const { starts, reach } of stretches)
      for (const start of starts)
        endLines[start] = Math.max(endLines[start] as number, table.endLine(start + reach))
    endLines.forEach((endLine, start) => {
      const owner = table.owner(start) as number
      counts[owner] =
        (counts[owner] as number) + takeLines(marks[owner] as Uint8Array, table.startLine(start), endLine)
    })
  }
  return counts
}

/** Counts the marked lines of a span, and unmarks them. */
function takeLines(marks: Uint8Array, startLine: number, endLine: number): number {
  let count = 0
  for (let line = startLine; line <= endLine; line++) {
    count += marks[line] ?? 0
    marks[line] = 0
  }
  return count
}

function searchesOf(facts: BlobFacts[]): [PrintTable, Iterable<Stretch>][] {
  const blocks = new PrintTable(
    facts.map((each) => each.blocks),
    NUMBERS_PER_BLOCK,
  )
  const windows = new PrintTable(
    facts.map((each) => each.windows),
    NUMBERS_PER_WINDOW,
  )
  return [
    [blocks, wholeBlocks(blocks)],
    [windows, grownWindows(windows)],
  ]
}

function* wholeBlocks(table: PrintTable): Generator<Stretch> {
  for (const starts of table.shared()) {
    const [first = 0] = starts
    yield { shape: table.hash(first), normalLines: table.number(first, 3), starts, reach: 0 }
  }
}

/** Each repeated window grows both ways for as long as all its copies agree. */
function* grownWindows(table: PrintTable): Generator<Stretch> {
  const { counts } = table
  for (const prints of table.shared()) {
    const [earliest = 0] = prints
    const before = agreedSteps(table, prints, -1)
    const reach = before + agreedSteps(table, prints, 1)
    const run = Array.from({ length: reach + 1 }, (_, offset) => earliest - before + offset)
    // A window with no further copies would only give this span again.
    for (const first of run.map((print) => table.first(print)))
      if (counts[first] === prints.length) counts[first] = 0
    const starts = apart(table, prints, before, reach)
    if (starts.some((start) => table.endLine(start + reach) - table.startLine(start) + 1 >= WINDOW_LINES)) {
      const shape = hashSequence(run.map((print) => table.hash(print)))
      yield { shape, normalLines: reach + WINDOW_LINES, starts, reach }
    }
  }
}

/** How many windows all the copies go on to share in one direction. */
function agreedSteps(table: PrintTable, prints: Int32Array, direction: 1 | -1): number {
  // Code that repeats itself would otherwise grow each copy over the next.
  let room = Infinity
  for (let at = 1; at < prints.length; at++) {
    const [earlier, print] = [prints[at - 1] as number, prints[at] as number]
    if (table.owner(earlier) === table.owner(print)) room = Math.min(room, print - earlier)
  }
  const [earliest = 0] = prints
  const agreeAt = (offset: number): boolean => {
    const [joint, first] = [direction === 1 ? offset : offset + 1, table.first(earliest + offset)]
    for (const print of prints)
      if (!table.goesOn(print + joint) || table.first(print + offset) !== first) return false
    return true
  }
  let steps = 0
  while (steps < room - WINDOW_LINES && agreeAt((steps + 1) * direction)) steps++
  return steps
}

/** Where the copies start, without those that overlap the one before. */
function apart(table: PrintTable, prints: Int32Array, before: number, reach: number): Int32Array {
  const starts = new Int32Array(prints.length)
  let [count, last] = [0, -1]
  for (const print of prints) {
    const start = print - before
    if (
      last >= 0 &&
      table.owner(last) === table.owner(start) &&
      table.endLine(last + reach) >= table.startLine(start)
    )
      continue
    starts[count++] = start
    last = start
  }
  return starts.subarray(0, count)
}
