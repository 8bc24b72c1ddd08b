/** The hashes by which code is found again in another file. They are tuples, since there is one for most lines. */
import { hashSequence } from '../syntax/hash.ts'
import type { Block } from './clones.ts'
import type { NormalCode, NormalLine } from './normalise.ts'

export type Print = [hash: number, startLine: number, endLine: number, ...rest: number[]]

/** The size is in normalised lines. */
export type BlockPrint = [shape: number, startLine: number, endLine: number, size: number]

/** Consecutive code lines. */
export type Run = [startLine: number, endLine: number]

export const WINDOW_LINES = 6
/** Fields, members, tables and runs of like statements have fewer different lines of logic than this. */
const LEAST_KINDS_OF_LOGIC = 3

/** Leaves out the blocks that only declare, hold data or guard imports. */
export function blockPrints(blocks: Block[], { lines, linesBefore }: NormalCode): BlockPrint[] {
  const logicBefore = [0]
  let logic = 0
  for (const { isImport, isLogic } of lines) logicBefore.push((logic += isImport ? -1 : Number(isLogic)))
  return blocks.flatMap(({ shape, node }): BlockPrint[] => {
    // A function may start in the middle of a line, which is then its first.
    const [first, end] = [
      Math.max(0, (linesBefore[node.index + 1] ?? 0) - 1),
      linesBefore[node.endIndex] ?? 0,
    ]
    const isLogic = (logicBefore[end] ?? 0) > (logicBefore[first] ?? 0)
    return isLogic ? [[shape, node.startLine, node.endLine, end - first]] : []
  })
}

/** One for each stretch of six lines that holds logic and no import. */
export function windowPrints({ tokens, names, lines }: NormalCode): Print[] {
  const lastUses = lastUsesOf(names)
  const prints: Print[] = []
  for (const [position, { from, startLine }] of lines.entries()) {
    const window = lines.slice(position, position + WINDOW_LINES)
    const last = window[WINDOW_LINES - 1]
    if (!last || !holdsLogic(window)) continue
    // A name stands as the place of its last use in the window, so that only consistent renaming keeps the hash.
    const values = tokens
      .slice(from, last.to)
      .map((token, offset) => token ^ Math.max(0, (lastUses[from + offset] ?? 0) - from + 1))
    prints.push([hashSequence(values), startLine, last.endLine])
  }
  return prints
}

export function runsOf(lines: Set<number>): Run[] {
  const runs: Run[] = []
  for (const line of Int32Array.from(lines).sort()) {
    const run = runs.at(-1)
    if (run?.[1] === line - 1) run[1] = line
    else runs.push([line, line])
  }
  return runs
}

function holdsLogic(window: NormalLine[]): boolean {
  const kinds: number[] = []
  for (const { isImport, isLogic, hash } of window) {
    if (isImport) return false
    if (isLogic && !kinds.includes(hash)) kinds.push(hash)
  }
  return kinds.length >= LEAST_KINDS_OF_LOGIC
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
