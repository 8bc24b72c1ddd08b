/** How a file's lines are stored for finding copies: five small integers each, since there is one for most lines of code. */
import type { Span } from '../../model/span.ts'
import { copyLinesOf } from './copy-lines.ts'
import type { Survey } from './survey.ts'

/** What the review ruler finds a file's copies by. */
export type CopyPrints = ArrayLike<number>

export const NUMBERS_PER_LINE = 5

/** Where a field of a `CopyLine` is kept: in which of the line's numbers, and in which bits of it. */
export interface Field {
  number: number
  shift: number
  mask: number
}

const field = (number: number, shift: number, bits: number): Field => ({ number, shift, mask: 2 ** bits - 1 })

export const FIELDS = {
  code: field(0, 0, 26),
  skeleton: field(1, 0, 10),
  calls: field(1, 10, 10),
  values: field(1, 20, 10),
  role: field(2, 0, 3),
  weight: field(2, 3, 7),
  inner: field(2, 10, 20),
  /** From the start of the line before. Small numbers deflate well. */
  linesDown: field(3, 0, 30),
  /** From its own start to its end. */
  linesLong: field(4, 0, 30),
}

export function copyPrintsOf(survey: Survey, inlineTests: Span[]): CopyPrints {
  const prints: number[] = []
  const put = ({ number, shift, mask }: Field, value: number): void => {
    const at = prints.length - NUMBERS_PER_LINE + number
    prints[at] = (prints[at] ?? 0) | ((value & mask) << shift)
  }
  let lastStart = 0
  for (const line of copyLinesOf(survey, inlineTests)) {
    prints.push(0, 0, 0, 0, 0)
    put(FIELDS.code, line.code)
    put(FIELDS.skeleton, line.skeleton)
    put(FIELDS.calls, line.calls)
    put(FIELDS.values, line.values)
    put(FIELDS.role, line.role)
    put(FIELDS.weight, Math.min(line.weight, FIELDS.weight.mask))
    put(FIELDS.inner, Math.min(line.inner, FIELDS.inner.mask))
    put(FIELDS.linesDown, line.node.startLine - lastStart)
    put(FIELDS.linesLong, line.node.endLine - line.node.startLine)
    lastStart = line.node.startLine
  }
  return prints
}
