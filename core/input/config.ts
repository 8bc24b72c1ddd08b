import * as z from 'zod'
import { AppError, messageOf } from '../model/errors.ts'
import { ROLES } from '../model/files.ts'
import { RULER_IDS, type RepoConfig } from '../select/settings.ts'
import { closedObject, globsSchema, mistakesIn, thresholdsSchema } from './schemas.ts'
import { teamAgentsSchema } from './team-agents.ts'

export const CONFIG_FILE = 'slopeline.json'

const rolesSchema = closedObject(Object.fromEntries(ROLES.map((role) => [role, globsSchema])))
  .transform((roles) => Object.entries(roles).filter(([, globs]) => globs.length > 0))
  .default([])

const schema = closedObject({
  $schema: z.string().optional(),
  include: globsSchema,
  exclude: globsSchema,
  thresholds: thresholdsSchema,
  agents: teamAgentsSchema,
  roles: rolesSchema,
  ruler: z.enum(RULER_IDS, `must be ${RULER_IDS.join(' or ')}`).optional(),
})

export function parseConfig(text: string, path: string): RepoConfig {
  const mistake = (what: string): AppError =>
    new AppError('bad-config', `In ${path}, ${what}.`, {
      hint: 'Correct the file and commit it: settings are read from the scanned commit.',
    })
  let json: unknown
  try {
    json = JSON.parse(text.trim() || '{}')
  } catch (error) {
    throw mistake(`the JSON is not valid: ${messageOf(error)}`)
  }
  const result = schema.safeParse(json)
  if (!result.success) throw mistake(mistakesIn(result.error, 'the top level'))
  const { include, exclude, thresholds, agents, roles, ruler } = result.data
  return {
    include,
    exclude,
    thresholds,
    ...(agents.length > 0 && { agents }),
    ...(roles.length > 0 && { roles: Object.fromEntries(roles) }),
    ...(ruler && { ruler }),
  }
}
