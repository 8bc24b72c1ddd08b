/** Checks the `agents` of a `slopeline.json`. */
import * as z from 'zod'
import { closedObject } from './schemas.ts'

const MAX_ENTRIES = 50

const listOf = <Entry extends z.ZodType>(entry: Entry): z.ZodDefault<z.ZodArray<Entry>> =>
  z.array(entry, 'must be a list').max(MAX_ENTRIES, `has more than ${MAX_ENTRIES} entries`).default([])

const oneLine = z
  .string('must be text')
  .trim()
  .min(1, 'is empty')
  .max(100, 'is too long')
  .regex(/^[^\p{Cc}\p{Cf}]*$/u, 'must be plain text on one line')

// Taken as plain text, a pattern would match nothing, and nobody would be told.
const literal = oneLine.regex(
  /^(?!\^)[^*]*$/,
  'looks like a wildcard or a regular expression; give plain text',
)

const teamAgent = closedObject({
  name: oneLine,
  addresses: listOf(
    literal.regex(/^[^\s<>@]+@[^\s<>@]+$/, 'must be a whole address, such as agent@example.org'),
  ),
  trailers: listOf(literal),
  subjects: listOf(literal),
  branches: listOf(literal),
}).refine(
  ({ addresses, trailers, subjects, branches }) =>
    [addresses, trailers, subjects, branches].flat().length > 0,
  'has no mark; give addresses, trailers, subjects or branches',
)

export const teamAgentsSchema = listOf(teamAgent)
