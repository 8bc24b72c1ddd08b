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
  const blocks: (Span & { nesting: number })[] = []
  const waiting = outline.statementsOf({ from: 0, to: outline.length })
  for (let range = waiting.pop(); range; range = waiting.pop()) {
    const span = outline.spanOf(range)
    if (!overlaps(span, whole) || innerFunctions.some((inner) => holdsSpan(inner, span))) continue
    if (holdsSpan(whole, span) && lineCountOf(span) <= lineCountOf(whole) * MOST_SHARE_OF_FUNCTION)
      blocks.push({ ...span, nesting: nestingIn(outline, range, innerFunctions) })
    else waiting.push(...outline.statementsOf({ from: range.from + 1, to: range.to }))
  }
  return blocks
    .filter((block) => block.nesting > 1 && lineCountOf(block) >= LEAST_BLOCK_LINES)
    .sort((a, b) => b.nesting - a.nesting)
    .slice(0, MOST_BLOCKS)
    .sort((a, b) => a.startLine - b.startLine)
    .map(({ startLine, endLine }) => ({
      startLine,
      endLine,
      opening: openingOf(lines.slice(startLine - 1, endLine)),
    }))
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
