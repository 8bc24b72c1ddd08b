/** Where to start on a priority, drawn from its own code. */
import { ROLE } from '../../facts/measure/copy-lines.ts'
import type { CopyPrints } from '../../facts/measure/copy-prints.ts'
import { sumBy } from '../../model/collections.ts'
import { hunksOf } from '../../model/diff.ts'
import { holdsSpan, lineCountOf, overlaps, type Span } from '../../model/span.ts'
import { Outline, type Range } from '../../rulers/copies/outline.ts'
import { LAYOUT } from '../../track/edits.ts'

export interface Block extends Span {
  /** Its first line. */
  opening: string
}

/** A statement, or several side by side. */
interface Piece extends Span {
  parent: number
  nesting: number
}

const LEAST_SHARE_OF_NESTING = 0.4
const LONGEST_RUN = 80
const MOST_BLOCKS = 3
const LEAST_BLOCK_LINES = 5
/** Extracting more of a function would only move the tangle. */
const MOST_SHARE_OF_FUNCTION = 0.6

/** The statements of a function that nest the most, in source order. */
export function blocksToExtract(
  prints: CopyPrints,
  whole: Span,
  innerFunctions: Span[],
  lines: string[],
): Block[] {
  const outline = new Outline(prints)
  const blocks: Piece[] = []
  const waiting = outline.statementsOf({ from: 0, to: outline.length })
  for (let range = waiting.pop(); range; range = waiting.pop()) {
    const span = outline.spanOf(range)
    if (!overlaps(span, whole) || innerFunctions.some((inner) => holdsSpan(inner, span))) continue
    if (holdsSpan(whole, span) && lineCountOf(span) <= lineCountOf(whole) * MOST_SHARE_OF_FUNCTION)
      blocks.push({
        ...span,
        parent: outline.parent(range.from),
        nesting: nestingIn(outline, range, innerFunctions),
      })
    else waiting.push(...outline.statementsOf({ from: range.from + 1, to: range.to }))
  }
  const inOrder = withoutOverlap(blocks.sort((a, b) => a.startLine - b.startLine))
  const single = heaviestOf(inOrder)
  const isSpread = nestingOf(single) < nestingOf(inOrder) * LEAST_SHARE_OF_NESTING
  const longest = Math.min(LONGEST_RUN, lineCountOf(whole) * MOST_SHARE_OF_FUNCTION)
  return (isSpread ? heaviestOf(runsOf(inOrder, longest)) : single).map(({ startLine, endLine }) => ({
    startLine,
    endLine,
    opening: openingOf(lines.slice(startLine - 1, endLine)),
  }))
}

const nestingOf = (pieces: Piece[]): number => sumBy(pieces, ({ nesting }) => nesting)

const heaviestOf = (pieces: Piece[]): Piece[] =>
  pieces
    .filter((piece) => piece.nesting > 1 && lineCountOf(piece) >= LEAST_BLOCK_LINES)
    .sort((a, b) => b.nesting - a.nesting)
    .slice(0, MOST_BLOCKS)
    .sort((a, b) => a.startLine - b.startLine)

/** In some grammars a `case` ends on the first line of the next. */
const withoutOverlap = (pieces: Piece[]): Piece[] =>
  pieces.map((piece, position) => ({
    ...piece,
    endLine: Math.max(
      Math.min(piece.endLine, (pieces[position + 1]?.startLine ?? Infinity) - 1),
      piece.startLine,
    ),
  }))

/** A long function of many small blocks is split into stretches, each from one branching statement to another. */
function runsOf(pieces: Piece[], longest: number): Piece[] {
  const runs: Piece[] = []
  for (const piece of pieces.filter(({ nesting }) => nesting > 0)) {
    const run = runs.at(-1)
    if (run?.parent === piece.parent && piece.endLine - run.startLine < longest)
      Object.assign(run, { endLine: piece.endLine, nesting: run.nesting + piece.nesting })
    else runs.push({ ...piece })
  }
  return runs
}

/** A condition that is broken over lines starts with a bare `if (`. */
function openingOf([first = '', second = '']: string[]): string {
  const text = /[([]$|^\s*try\b/.test(first) ? `${first.trim()} ${second.trim()}` : first
  return text
    .trim()
    .replace(/\( /, '(')
    .replace(/\s*[{:]$/, '')
}

/** Each deciding line that holds others counts once for each level that it lies at, as in cognitive complexity. */
function nestingIn(outline: Outline, { from, to }: Range, innerFunctions: Span[]): number {
  const lines = Array.from({ length: to - from }, (_, offset) => from + offset)
  return sumBy(lines, (line) => {
    const span = outline.spanOf(outline.whole(line))
    if (
      outline.role(line) !== ROLE.logic ||
      outline.end(line) === line + 1 ||
      innerFunctions.some((inner) => holdsSpan(inner, span))
    )
      return 0
    let depth = 1
    for (let outer = outline.parent(line); outer >= from; outer = outline.parent(outer)) depth++
    return depth
  })
}

/** The lines of one copy, counted from its start, at which another differs in more than layout. */
export function differencesBetween(first: string[], second: string[]): number[] {
  const [one = [], other = []] = [first, second].map((lines) =>
    lines
      .map((line, offset) => ({ offset, text: line.replace(LAYOUT, '') }))
      .filter(({ text }) => /^(?!\/[/*]|[*#]).*\w/.test(text)),
  )
  return hunksOf(
    other.map(({ text }) => text),
    one.map(({ text }) => text),
  ).map(({ after }) => (one[after.from] ?? one.at(-1))?.offset ?? 0)
}
