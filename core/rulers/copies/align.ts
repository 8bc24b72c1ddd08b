/** Pairs the equal lines of two places, outward from a seed and across small differences. */
import { ROLE } from '../../facts/measure/copy-lines.ts'
import type { Outline, Range } from './outline.ts'

/** One thing for each of two places. In one file, the earlier place comes first. */
export type Both<Thing> = [Thing, Thing]
export type Side = 0 | 1
/** The positions of two equal lines. */
export type Pair = Both<number>

/** The most lines in a row that may differ. */
const LONGEST_GAP = 8
/** The search ends once the differences since its best point outweigh the equal lines by this much. */
const GREATEST_LOSS = 120
/** A lighter line, such as `return x`, is equal to too many to show that lines were added or dropped. */
const LEAST_WEIGHT_AFTER_SHIFT = 4

/** How many lines to pass over on each side, the fewest first. */
const GAPS = Array.from({ length: (LONGEST_GAP + 1) ** 2 }, (_, index): Pair => {
  return [index % (LONGEST_GAP + 1), Math.floor(index / (LONGEST_GAP + 1))]
}).sort(([a, b], [c, d]) => Math.max(a, b) - Math.max(c, d) || Math.abs(a - b) - Math.abs(c - d))

/** In source order. In one file, the two places do not overlap. */
export function align(outlines: Both<Outline>, seed: Pair): Pair[] {
  const [first, second] = outlines
  const isOneFile = first === second
  // Going forward first, and by whole statements, keeps code that repeats many times in step with its first time.
  const firstEnd = isOneFile ? (first.statementsOf(first.cover(...seed)).at(-1)?.from ?? 0) : first.length
  const after = extend(outlines, [seed[0] - 1, seed[1] - 1], 1, [firstEnd, second.length])
  const last = after.at(-1)
  if (!last) return []
  return [...extend(outlines, seed, -1, [-1, isOneFile ? last[0] : -1]).reverse(), ...after]
}

/** The pairs between a start and the stops, up to where the equal lines most outweigh the others. */
function extend(outlines: Both<Outline>, start: Pair, step: number, stops: Pair): Pair[] {
  const pairs: Pair[] = []
  let [score, best, kept] = [0, 0, 0]
  for (let last = start; best - score <= GREATEST_LOSS;) {
    const next = nextPair(outlines, last, step, stops)
    if (!next) break
    const passed = Math.max(between(outlines[0], last[0], next[0]), between(outlines[1], last[1], next[1]))
    if (passed > GREATEST_LOSS) break
    score += outlines[0].weight(next[0]) - passed
    pairs.push(next)
    if (score >= best) [best, kept] = [score, pairs.length]
    last = next
  }
  return pairs.slice(0, kept)
}

function nextPair([first, second]: Both<Outline>, last: Pair, step: number, stops: Pair): Pair | undefined {
  for (const gap of GAPS) {
    const a = last[0] + step * (gap[0] + 1)
    const b = last[1] + step * (gap[1] + 1)
    if ((stops[0] - a) * step <= 0 || (stops[1] - b) * step <= 0 || first.code(a) !== second.code(b)) continue
    if (first.role(a) === ROLE.test) return undefined
    if (gap[0] === gap[1] || first.weight(a) >= LEAST_WEIGHT_AFTER_SHIFT) return [a, b]
  }
  return undefined
}

const between = (outline: Outline, a: number, b: number): number =>
  outline.weightOf({ from: Math.min(a, b) + 1, to: Math.max(a, b) })

/** Most pairs follow the one before on both sides. Each such run is kept as its first pair and its length. */
export function packPairs(pairs: Pair[]): number[] {
  const runs: number[] = []
  let last: Pair | undefined
  for (const pair of pairs) {
    if (last?.[0] === pair[0] - 1 && last[1] === pair[1] - 1) runs.push((runs.pop() as number) + 1)
    else runs.push(...pair, 1)
    last = pair
  }
  // A list that was pushed to keeps spare room.
  return runs.slice()
}

/** Those whose line on one side is in a range. */
export function unpackPairs(runs: number[], side: Side, { from, to }: Range): Pair[] {
  const pairs: Pair[] = []
  for (let at = 0; at < runs.length; at += 3) {
    const [a, b, length] = runs.slice(at, at + 3) as [number, number, number]
    const start = side === 0 ? a : b
    for (let step = Math.max(0, from - start); step < Math.min(length, to - start); step++)
      pairs.push([a + step, b + step])
  }
  return pairs
}
