import { readFileSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { z } from 'zod'
import { PANEL_IDS } from '../../core/analysis/panels/member.ts'

const entrySchema = z.object({
  panel: z.enum(PANEL_IDS),
  group: z.enum(['human', 'agent']),
  repository: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
  commit: z.string().regex(/^[0-9a-f]{40}$/),
  exclude: z.string().transform((globs) => globs.split(' ').filter(Boolean)),
})

export type Entry = z.infer<typeof entrySchema>

export const readList = (): Entry[] =>
  z
    .array(entrySchema)
    .parse(parse(readFileSync(new URL('repositories.csv', import.meta.url)), { columns: true }))
