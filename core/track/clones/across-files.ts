/** Finds code that stands in several files, by looking hashes up and never by comparing files in pairs. */
import type { BlobFacts, BlobFactsOf } from '../../facts/measure/facts.ts'
import { NUMBERS_PER_BLOCK, NUMBERS_PER_WINDOW, WINDOW_LINES } from '../../facts/measure/prints.ts'
import { hashSequence } from '../../facts/syntax/hash.ts'
import { sumBy } from '../../model/collections.ts'
import type { ScoredFile } from '../../model/files.ts'
import type { Span } from '../../model/span.ts'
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
  table: PrintTable
  starts: number[]
  reach: number
}

/** Both of these take files in order of path. */
export const repeatsAcross = (files: ScoredFile[], factsOf: BlobFactsOf): Repeat[] =>
  Array.from(stretchesIn(files.map(factsOf)), ({ shape, normalLines, table, starts, reach }) => ({
    shape,
    normalLines,
    copies: starts.map((start) => ({
      file: files[table.owner(start) as number] as ScoredFile,
      startLine: table.startLine(start),
      endLine: table.endLine(start + reach),
    })),
  }))

/** For each file, how many of its code lines lie in any of those repeats. */
export function linesRepeatedAcross(files: ScoredFile[], factsOf: BlobFactsOf): number[] {
  const facts = files.map(factsOf)
  // The lines of all the files lie in one array, each file from its offset.
  const offsets = [0]
  for (const { codeRuns } of facts) offsets.push((offsets.at(-1) as number) + (codeRuns.at(-1)?.[1] ?? 0) + 1)
  const isRepeated = new Uint8Array(offsets.at(-1) as number)
  for (const { table, starts, reach } of stretchesIn(facts))
    for (const start of starts) {
      const owner = table.owner(start) as number
      const offset = offsets[owner] as number
      const end = Math.min(offset + table.endLine(start + reach) + 1, offsets[owner + 1] as number)
      for (let line = offset + table.startLine(start); line < end; line++) isRepeated[line] = 1
    }
  return facts.map(({ codeRuns }, owner) =>
    sumBy(codeRuns, ([startLine, endLine]) => {
      let count = 0
      for (let line = startLine; line <= endLine; line++)
        count += isRepeated[(offsets[owner] as number) + line] as number
      return count
    }),
  )
}

function* stretchesIn(facts: BlobFacts[]): Generator<Stretch> {
  const table = new PrintTable(
    facts.map(({ blocks }) => blocks),
    NUMBERS_PER_BLOCK,
  )
  for (const starts of table.shared())
    yield { shape: table.hash(starts[0]), normalLines: table.number(starts[0], 3), table, starts, reach: 0 }
  yield* grownWindows(
    new PrintTable(
      facts.map(({ windows }) => windows),
      NUMBERS_PER_WINDOW,
    ),
  )
}

/** Each repeated window grows both ways for as long as all its copies agree. */
function* grownWindows(table: PrintTable): Generator<Stretch> {
  const counts = table.counts()
  for (const prints of table.shared()) {
    if (counts[prints[0]] === 0) continue
    const before = agreedSteps(table, prints, -1)
    const reach = before + agreedSteps(table, prints, 1)
    const run = Array.from({ length: reach + 1 }, (_, offset) => prints[0] - before + offset)
    // A window with no further copies would only give this span again.
    for (const first of run.map((print) => table.first(print)))
      if (counts[first] === prints.length) counts[first] = 0
    const starts = apart(
      table,
      prints.map((print) => print - before),
      reach,
    )
    if (starts.some((start) => table.endLine(start + reach) - table.startLine(start) + 1 >= WINDOW_LINES)) {
      const shape = hashSequence(run.map((print) => table.hash(print)))
      yield { shape, normalLines: reach + WINDOW_LINES, table, starts, reach }
    }
  }
}

/** How many windows all the copies go on to share in one direction. */
function agreedSteps(table: PrintTable, prints: [number, ...number[]], direction: 1 | -1): number {
  // Code that repeats itself would otherwise grow each copy over the next.
  let room = Infinity
  for (let at = 1; at < prints.length; at++) {
    const [earlier, print] = [prints[at - 1] as number, prints[at] as number]
    if (table.owner(earlier) === table.owner(print)) room = Math.min(room, print - earlier)
  }
  const agreeAt = (offset: number): boolean =>
    prints.every(
      (print) =>
        touches(table, print + offset, print + offset - direction) &&
        table.first(print + offset) === table.first(prints[0] + offset),
    )
  let steps = 0
  while (steps < room - WINDOW_LINES && agreeAt((steps + 1) * direction)) steps++
  return steps
}

const touches = (table: PrintTable, a: number, b: number): boolean =>
  table.owner(a) === table.owner(b) &&
  table.startLine(a) <= table.endLine(b) &&
  table.startLine(b) <= table.endLine(a)

function apart(table: PrintTable, starts: number[], reach: number): number[] {
  let last: number | undefined
  return starts.filter((start) => {
    const isApart =
      last === undefined ||
      table.owner(last) !== table.owner(start) ||
      table.endLine(last + reach) < table.startLine(start)
    if (isApart) last = start
    return isApart
  })
}
