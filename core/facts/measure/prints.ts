/** The hashes by which code is found again in another file. They are bare numbers, since there is one for most lines. */
import { hashSequence } from '../syntax/hash.ts'
import type { SyntaxNode } from '../syntax/node.ts'
import type { Block } from './clones.ts'
import { closesBlock, TOKENS_PER_LINE, type NormalCode, type NormalLine } from './normalise.ts'

/** One after another, in source order. Each starts with its hash, its first line and its last. */
export type Prints = ArrayLike<number>

export const NUMBERS_PER_WINDOW = 3
/** The fourth is its size in normalised lines, or 0 for a block that does only one thing. */
export const NUMBERS_PER_BLOCK = 4

export const WINDOW_LINES = 6
/** Fields, members, tables and runs of like statements have fewer different lines of logic than this. */
const LEAST_KINDS_OF_LOGIC = 3
const LITERALS_IN_A_ROW_OF_DATA = 4

/** Leaves out the blocks that mostly declare, hold data or guard imports. */
export function blockPrints(blocks: Block[], code: NormalCode): Prints {
  const logicIn = counter(code, isLogic)
  const fillerIn = counter(code, isFiller)
  // The tail of a long statement and a closing brace are too little to count.
  const sizeOf = counter(code, (line) =>
    line.startsStatement ? !closesBlock(code, line) : line.to - line.from === TOKENS_PER_LINE,
  )
  return blocks
    .filter(({ node }) => logicIn(node) > fillerIn(node))
    .flatMap(({ shape, node }) => [shape, node.startLine, node.endLine, logicIn(node) > 1 ? sizeOf(node) : 0])
}

/** One for each stretch of six lines that holds logic and no filler, and starts with no closing brace. */
export function windowPrints(code: NormalCode): Prints {
  const { tokens, names, lines } = code
  const lastUses = lastUsesOf(names)
  const prints: number[] = []
  lines.forEach((first, position) => {
    const { from, startLine } = first
    const window = lines.slice(position, position + WINDOW_LINES)
    const last = window[WINDOW_LINES - 1]
    if (!last || closesBlock(code, first) || !holdsLogic(window)) return
    // A name stands as the place of its last use in the window, so that only consistent renaming keeps the hash.
    const values = tokens
      .slice(from, last.to)
      .map((token, offset) => token ^ Math.max(0, (lastUses[from + offset] ?? 0) - from + 1))
    prints.push(hashSequence(values), startLine, last.endLine)
  })
  return prints
}

const isData = (line: NormalLine): boolean => line.literals >= LITERALS_IN_A_ROW_OF_DATA

/** An import, a field, or a row of a table of literals. */
const isFiller = (line: NormalLine): boolean => line.isBoilerplate || (isData(line) && !line.startsStatement)

const isLogic = (line: NormalLine): boolean => line.isLogic && !line.isBoilerplate && !isData(line)

function holdsLogic(window: NormalLine[]): boolean {
  const kinds: number[] = []
  for (const line of window) {
    if (isFiller(line)) return false
    if (isLogic(line) && !kinds.includes(line.hash)) kinds.push(line.hash)
  }
  return kinds.length >= LEAST_KINDS_OF_LOGIC
}

/** Counts in one step the lines of a node that pass a test. */
function counter(
  { lines, firstLines, linesBefore }: NormalCode,
  test: (line: NormalLine) => boolean,
): (node: SyntaxNode) => number {
  const before = [0]
  let count = 0
  for (const line of lines) before.push(test(line) ? ++count : count)
  return ({ index, endIndex }) =>
    (before[linesBefore[endIndex] ?? 0] ?? 0) - (before[firstLines[index] ?? 0] ?? 0)
}

/** For each name, the position at which it last stood before; else -1. */
function lastUsesOf(names: number[]): number[] {
  const latest = new Map<number, number>()
  return names.map((name, position) => {
    if (name === 0) return -1
    const before = latest.get(name) ?? -1
    latest.set(name, position)
    return before
  })
}
