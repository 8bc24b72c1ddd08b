/** Cuts an alignment to whole files, functions or statements, since only those can be merged. */
import { ROLE } from '../../facts/measure/copy-lines.ts'
import { sumBy } from '../../model/collections.ts'
import type { Both, Pair, Side } from './align.ts'
import { creditOf, isCopy, likenessOf, mayHoldCopy, type Match } from './judge.ts'
import { firstFailing, type Outline, type Range } from './outline.ts'

/** A statement of one side, with the pairs in it. */
interface Part {
  range: Range
  pairs: Pair[]
  /** Whether most of it is on the other side too. */
  isShared: boolean
}

const LEAST_SHARE_OF_STATEMENT = 0.55
const LEAST_LIKENESS_OF_FILES = 0.9

/** The largest copies that the pairs hold. */
export function matchesIn(outlines: Both<Outline>, aligned: Pair[]): Match[] {
  const matches: Match[] = []
  const waiting = [aligned]
  for (let pairs = waiting.pop(); pairs; pairs = waiting.pop()) {
    if (!mayHoldCopy(outlines, pairs)) continue
    const found = settle(outlines, pairs)
    if (Array.isArray(found)) for (const piece of found) waiting.push(piece)
    else matches.push(found)
  }
  return matches
}

function pairsWithin(pairs: Pair[], side: Side, { from, to }: Range): Pair[] {
  const countBefore = (line: number): number =>
    firstFailing(pairs.length, (at) => (pairs[at] as Pair)[side] < line)
  return pairs.slice(countBefore(from), countBefore(to))
}

/** Gives the copy that the pairs are, or else smaller sets of them to try. */
function settle(outlines: Both<Outline>, pairs: Pair[]): Match | Pair[][] {
  const [first, last] = [pairs[0] as Pair, pairs.at(-1) as Pair]
  const ranges: Both<Range> = [outlines[0].cover(first[0], last[0]), outlines[1].cover(first[1], last[1])]
  const match = { ranges, pairs }
  const whole = asFiles(outlines, pairs) ?? asFunctions(outlines, match)
  if (whole) return whole
  const parts = partsOf(outlines, match, 0)
  const pieces = trimmed(outlines[0], parts) ?? trimmed(outlines[1], partsOf(outlines, match, 1))
  if (pieces) return pieces
  return isCopy(outlines, match) ? match : split(parts)
}

/** A file that was copied is a copy with its imports and types. With one function or class, only that is. */
function asFiles(outlines: Both<Outline>, pairs: Pair[]): Match | undefined {
  const [first, second] = outlines
  const ranges: Both<Range> = [
    { from: 0, to: first.length },
    { from: 0, to: second.length },
  ]
  const match = { ranges, pairs }
  if (likenessOf(outlines, match) < LEAST_LIKENESS_OF_FILES || !isCopy(outlines, match)) return undefined
  const working = first.statementsOf(ranges[0]).filter((statement) => first.has(ROLE.logic, statement))
  return working.length > 1 ? match : undefined
}

/** Takes in the first and last lines of two functions, where those are what was changed. */
function asFunctions(outlines: Both<Outline>, { ranges, pairs }: Match): Match | undefined {
  const [a, b] = [outlines[0].functionAround(ranges[0]), outlines[1].functionAround(ranges[1])]
  if (a < 0 || b < 0) return undefined
  const [first] = pairs as [Pair]
  const match: Match = {
    ranges: [outlines[0].whole(a), outlines[1].whole(b)],
    pairs: first[0] > a && first[1] > b ? [[a, b], ...pairs] : pairs,
  }
  return isCopy(outlines, match) ? match : undefined
}

function partsOf(outlines: Both<Outline>, match: Match, side: Side): Part[] {
  const outline = outlines[side]
  return outline.statementsOf(match.ranges[side]).map((range) => {
    const pairs = pairsWithin(match.pairs, side, range)
    const credit = sumBy(pairs, (pair) => creditOf(outlines, pair))
    return { range, pairs, isShared: credit >= outline.weightOf(range) * LEAST_SHARE_OF_STATEMENT }
  })
}

/** Parts the statements at either end that mostly differ, or only declare, from the rest. Undefined if there are none. */
function trimmed(outline: Outline, parts: Part[]): Pair[][] | undefined {
  const isSound = ({ range, isShared }: Part): boolean =>
    isShared &&
    (outline.has(ROLE.logic, range) ||
      outline.functionAround({ ...range, from: outline.parent(range.from) }) >= 0)
  const [from, to] = [parts.findIndex(isSound), parts.findLastIndex(isSound) + 1]
  if (from < 0) return oneByOne(parts)
  if (to - from === parts.length) return undefined
  const ends = [...parts.slice(0, from), ...parts.slice(to)]
  return [parts.slice(from, to).flatMap(({ pairs }) => pairs), ...ends.map(({ pairs }) => pairs)]
}

/** Cuts at the statements that mostly differ, and else everywhere. */
function split(parts: Part[]): Pair[][] {
  if (parts.every(({ isShared }) => isShared)) return oneByOne(parts)
  const runs: Part[][] = [[]]
  for (const part of parts)
    if (part.isShared) runs.at(-1)?.push(part)
    else runs.push([part], [])
  return runs.map((run) => run.flatMap(({ pairs }) => pairs))
}

/** A statement that is alone loses its head, which leaves those inside it. */
const oneByOne = (parts: Part[]): Pair[][] =>
  parts.map(({ pairs }) => (parts.length > 1 ? pairs : pairs.slice(1)))
