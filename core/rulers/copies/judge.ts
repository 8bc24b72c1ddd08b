/** Whether two pieces of code are so alike, and do so much, that a reviewer would ask to merge them. */
import { ROLE } from '../../facts/measure/copy-lines.ts'
import { FIELDS } from '../../facts/measure/copy-prints.ts'
import { sumBy } from '../../model/collections.ts'
import type { Both, Pair } from './align.ts'
import { overlapOf, type Outline, type Range } from './outline.ts'

/** Two pieces of code, with their equal lines. */
export interface Match {
  ranges: Both<Range>
  pairs: Pair[]
}

/** What the equal lines must hold at least: so many different steps of logic, of so much weight. */
interface Bar {
  likeness: number
  steps: number
  weight: number
  normalLines: number
}

/** A whole function needs less, since merging it takes only a call to the other. The less alike, the more it needs. */
const FUNCTION_BARS: Bar[] = [
  { likeness: 1, steps: 2, weight: 12, normalLines: 4 },
  { likeness: 0.95, steps: 2, weight: 20, normalLines: 4 },
  { likeness: 0.95, steps: 1, weight: 26, normalLines: 3 },
  { likeness: 0.85, steps: 3, weight: 40, normalLines: 5 },
  { likeness: 0.7, steps: 5, weight: 70, normalLines: 8 },
]
const STATEMENT_BARS: Bar[] = [
  { likeness: 0.95, steps: 4, weight: 44, normalLines: 5 },
  { likeness: 0.8, steps: 5, weight: 70, normalLines: 8 },
]

/** Code that takes a few steps again and again is a run of like statements. */
const LEAST_SHARE_OF_STEPS = 0.4
const STEPS_BEYOND_DOUBT = 5

/** A line with other literals is only partly the same, since each of them would have to become a parameter. */
const CREDIT_FOR_OTHER_VALUES = 0.6

export const creditOf = ([first, second]: Both<Outline>, [a, b]: Pair): number =>
  first.weight(a) *
  (first.get(FIELDS.values, a) === second.get(FIELDS.values, b) ? 1 : CREDIT_FOR_OTHER_VALUES)

/** From 0 to 1: the share of the two pieces' weight that is the same in both. */
export const likenessOf = (outlines: Both<Outline>, { ranges, pairs }: Match): number =>
  (2 * sumBy(pairs, (pair) => creditOf(outlines, pair))) /
  (outlines[0].weightOf(ranges[0]) + outlines[1].weightOf(ranges[1]))

export function isCopy(outlines: Both<Outline>, match: Match): boolean {
  const [first, second] = outlines
  const { ranges, pairs } = match
  if (first === second && areOnePiece(first, ranges)) return false
  const likeness = likenessOf(outlines, match)
  const areFunctions = isFunction(first, ranges[0]) && isFunction(second, ranges[1])
  const bars = (areFunctions ? FUNCTION_BARS : STATEMENT_BARS).filter((bar) => likeness >= bar.likeness)
  if (bars.length === 0 || first.has(ROLE.test, ranges[0]) || second.has(ROLE.test, ranges[1])) return false
  const steps = stepsOf(outlines, pairs)
  const weight = sumBy(steps, (pair) => creditOf(outlines, pair))
  if (steps.length < STEPS_BEYOND_DOUBT && weight < logicIn(first, pairs) * LEAST_SHARE_OF_STEPS) return false
  const normalLines = Math.min(first.normalLinesOf(ranges[0]), second.normalLinesOf(ranges[1]))
  return bars.some(
    (bar) => steps.length >= bar.steps && weight >= bar.weight && normalLines >= bar.normalLines,
  )
}

const areOnePiece = (outline: Outline, ranges: Match['ranges']): boolean =>
  overlapOf(...ranges) > 0 || areOverloads(outline, ranges)

/** Whether any part of these pairs could be a copy. Most cannot, and this is quick. */
export const mayHoldCopy = ([first]: Both<Outline>, pairs: Pair[]): boolean =>
  logicIn(first, pairs) >= LEAST_WEIGHT

const logicIn = (first: Outline, pairs: Pair[]): number =>
  sumBy(pairs, ([line]) => (first.role(line) === ROLE.logic ? first.weight(line) : 0))

const LEAST_WEIGHT = Math.min(...FUNCTION_BARS.map(({ weight }) => weight))

const isFunction = (outline: Outline, { from, to }: Range): boolean =>
  outline.role(from) === ROLE.function && outline.end(from) === to

/** `open(path)` and `parse(handle)` are two steps. A third line that is built like them makes a run of like statements. */
const MOST_STEPS_BUILT_ALIKE = 2

/** The lines of logic, without those that call the same as an earlier one or go on a run of like statements. */
function stepsOf([first, second]: Both<Outline>, pairs: Pair[]): Pair[] {
  const [skeletons, callees] = [new Map<number, number>(), new Set<number>()]
  return pairs.filter(([line, other]) => {
    if (first.role(line) !== ROLE.logic || second.role(other) !== ROLE.logic) return false
    const [skeleton, calls] = [first.get(FIELDS.skeleton, line), first.get(FIELDS.calls, line)]
    const builtAlike = skeletons.get(skeleton) ?? 0
    const isNew = builtAlike < (calls === 0 ? 1 : MOST_STEPS_BUILT_ALIKE) && !callees.has(calls)
    skeletons.set(skeleton, builtAlike + 1)
    if (calls !== 0) callees.add(calls)
    return isNew
  })
}

function areOverloads(outline: Outline, ranges: Both<Range>): boolean {
  const [a, b] = [outline.functionAround(ranges[0]), outline.functionAround(ranges[1])]
  if (a < 0 || b < 0 || a === b || outline.parent(a) !== outline.parent(b)) return false
  const name = outline.get(FIELDS.calls, a)
  return name !== 0 && name === outline.get(FIELDS.calls, b)
}
