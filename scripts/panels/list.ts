import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { z } from 'zod'
import { MEASURED_IDS, PARTS } from '../../core/rulers/panels/member.ts'
import { AUTHORS } from '../../core/rulers/reference.ts'

const entrySchema = z.object({
  panel: z.enum(MEASURED_IDS),
  group: z.enum(AUTHORS),
  kind: z.enum(['library', 'application']),
  part: z.enum(PARTS),
  repository: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
  commit: z.string().regex(/^[0-9a-f]{40}$/),
  exclude: z.string().transform((globs) => globs.split(' ').filter(Boolean)),
  /** Where a project says that agents built it. Empty for one that its commits' marks qualify. */
  statement: z.string(),
})

export type Entry = z.infer<typeof entrySchema>

export const readList = (): Entry[] =>
  z.array(entrySchema).parse(parse(readFileSync(new URL('projects.csv', import.meta.url)), { columns: true }))

/** Shipped with the figures, in place of every commit and exclude. */
export const digestOf = (entries: Entry[]): string =>
  createHash('sha256').update(JSON.stringify(entries)).digest('hex').slice(0, 16)
