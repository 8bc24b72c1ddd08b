/** Runs in the parser pool: text in, a measure ready for the database out. */
import { dialectOf } from '../../../core/facts/languages/index.ts'
import { encodeMeasure, type EncodedMeasure } from '../../../db/encoding.ts'
import { measureText } from './parser.ts'

export interface ParseTask {
  path: string
  text: string
  timeLimitMs: number
}

/** Null when parsing took too long. */
export default async function measureTask({
  path,
  text,
  timeLimitMs,
}: ParseTask): Promise<EncodedMeasure | null> {
  const dialect = dialectOf(path)
  if (!dialect) throw new Error(`${path} is in no known language.`)
  const measure = await measureText(text, dialect, timeLimitMs)
  return measure && encodeMeasure(measure, text)
}
