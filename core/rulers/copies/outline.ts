import { ROLE } from '../../facts/measure/copy-lines.ts'
import { FIELDS, NUMBERS_PER_LINE, type CopyPrints, type Field } from '../../facts/measure/copy-prints.ts'
import type { Span } from '../../model/span.ts'

/** The lines of an outline from `from` up to `to`. */
export interface Range {
  from: number
  to: number
}

/** So heavy that nothing which holds a test is like anything else. */
const TEST_WEIGHT = 10_000
/** A formatter would break a line at about this weight. */
const WEIGHT_PER_NORMAL_LINE = 20

// An outline holds three of its own numbers for each line, beside the prints'.
const [START, PARENT, WEIGHT_SO_FAR] = [FIELDS.linesDown.number, NUMBERS_PER_LINE, NUMBERS_PER_LINE + 1]
const STRIDE = NUMBERS_PER_LINE + 2

/** A file's prints, read as a tree of lines. A line is known by its position. */
export class Outline {
  readonly length: number
  private readonly numbers: Int32Array

  constructor(prints: CopyPrints) {
    this.length = prints.length / NUMBERS_PER_LINE
    this.numbers = new Int32Array(this.length * STRIDE)
    let [start, weight] = [0, 0]
    for (let line = 0; line < this.length; line++) {
      const at = line * STRIDE
      for (let number = 0; number < NUMBERS_PER_LINE; number++)
        this.numbers[at + number] = prints[line * NUMBERS_PER_LINE + number] as number
      let parent = line - 1
      while (parent >= 0 && this.end(parent) <= line) parent = this.parent(parent)
      start += this.get(FIELDS.linesDown, line)
      weight += this.weight(line)
      this.numbers[at + START] = start
      this.numbers[at + PARENT] = parent
      this.numbers[at + WEIGHT_SO_FAR] = weight
    }
  }

  get({ number, shift, mask }: Field, line: number): number {
    return (this.number(line, number) >> shift) & mask
  }

  code(line: number): number {
    return this.number(line, FIELDS.code.number)
  }

  role(line: number): number {
    return this.get(FIELDS.role, line)
  }

  weight(line: number): number {
    return this.role(line) === ROLE.test ? TEST_WEIGHT : this.get(FIELDS.weight, line)
  }

  /** The line that it is directly inside, or -1. */
  parent(line: number): number {
    return this.number(line, PARENT)
  }

  /** The position just past the lines inside it. */
  end(line: number): number {
    return line + 1 + this.get(FIELDS.inner, line)
  }

  whole(line: number): Range {
    return { from: line, to: this.end(line) }
  }

  weightOf({ from, to }: Range): number {
    // The running sum may wrap around, and the difference is still right.
    return (this.number(to - 1, WEIGHT_SO_FAR) - this.number(from - 1, WEIGHT_SO_FAR)) >>> 0
  }

  /** The shortest run of whole statements, side by side, that holds both lines. */
  cover(first: number, last: number): Range {
    let from = first
    while (this.parent(from) >= 0 && this.end(this.parent(from)) <= last) from = this.parent(from)
    let final = last
    while (this.parent(final) >= from) final = this.parent(final)
    return { from, to: this.end(final) }
  }

  /** The outermost statements of a range. */
  statementsOf({ from, to }: Range): Range[] {
    const statements: Range[] = []
    for (let line = from; line < to; line = this.end(line)) statements.push(this.whole(line))
    return statements
  }

  /** The head of the innermost function that holds all of a range, or -1. */
  functionAround({ from, to }: Range): number {
    let line = from
    while (line >= 0 && (this.role(line) !== ROLE.function || this.end(line) < to)) line = this.parent(line)
    return line
  }

  has(role: number, { from, to }: Range): boolean {
    for (let line = from; line < to; line++) if (this.role(line) === role) return true
    return false
  }

  normalLinesOf({ from, to }: Range): number {
    let count = 0
    for (let line = from; line < to; line++) count += Math.ceil(this.weight(line) / WEIGHT_PER_NORMAL_LINE)
    return count
  }

  spanOf(range: Range): Span {
    const last = (this.statementsOf(range).at(-1) as Range).from
    return {
      startLine: this.number(range.from, START),
      endLine: this.number(last, START) + this.get(FIELDS.linesLong, last),
    }
  }

  private number(line: number, number: number): number {
    return line < 0 ? 0 : (this.numbers[line * STRIDE + number] as number)
  }
}

export const lengthOf = ({ from, to }: Range): number => to - from

export const overlapOf = (a: Range, b: Range): number =>
  Math.max(0, Math.min(a.to, b.to) - Math.max(a.from, b.from))

/** The first of `count` positions at which a test no longer holds, where it holds for all before that. */
export function firstFailing(count: number, holdsAt: (position: number) => boolean): number {
  let [low, high] = [0, count]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (holdsAt(middle)) low = middle + 1
    else high = middle
  }
  return low
}
