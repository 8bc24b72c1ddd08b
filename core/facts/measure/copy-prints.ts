import type { Span } from '../../model/span.ts'
import { windowPrints, type Print } from './prints.ts'
import type { Survey } from './survey.ts'

/** What the review ruler finds a file's copies by. */
export type CopyPrints = Print[]

export const copyPrintsOf = ({ normal }: Survey, inlineTests: Span[]): CopyPrints =>
  windowPrints(normal).filter(
    ([, line]) => !inlineTests.some((test) => test.startLine <= line && line <= test.endLine),
  )
