import { dialectOf } from '../../core/facts/languages/index.ts'
import { decodeSource } from '../../core/facts/syntax/text.ts'
import { measureText } from '../../server/jobs/parser/parser.ts'

/** Measures source text or bytes as a file of that name, with the real parser. */
export const measure = (path, source) => measureText(decodeSource(Buffer.from(source)), dialectOf(path))

export const functionsOf = async (path, source) => (await measure(path, source)).facts.functions
