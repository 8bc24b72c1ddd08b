import * as z from 'zod'
import { isKnownName, likelyName } from '../detectors/silences.ts'
import { AppError, messageOf } from '../model/errors.ts'
import { ROLES } from '../model/files.ts'
import { RULER_IDS, type RepoConfig } from '../select/settings.ts'
import { agentsSinceSchema, closedObject, globsSchema, mistakesIn, thresholdsSchema } from './schemas.ts'
import { teamAgentsSchema } from './team-agents.ts'

export const CONFIG_FILE = 'slopeline.json'

const rolesSchema = closedObject(Object.fromEntries(ROLES.map((role) => [role, globsSchema])))
  .transform((roles) => Object.entries(roles).filter(([, globs]) => globs.length > 0))
  .default([])

const offSchema = z
  .record(z.string(), globsSchema, 'must give a list of globs for each kind or rule')
  .superRefine((off, context) => {
    for (const name of Object.keys(off).filter((each) => !isKnownName(each))) {
      const likely = likelyName(name)
      const message = `is no kind of alert and no rule${likely ? `; perhaps "${likely}"` : ''}`
      context.addIssue({ code: 'custom', path: [name], message })
    }
  })

const acceptedSchema = z.record(
  z.string(),
  z.string('must be the reason, as text').trim().min(1, 'needs a reason'),
  'must give a reason for each alert id',
)

const schema = closedObject({
  $schema: z.string().optional(),
  include: globsSchema,
  exclude: globsSchema,
  thresholds: thresholdsSchema,
  agents: teamAgentsSchema,
  roles: rolesSchema,
  ruler: z.enum(RULER_IDS, `must be ${RULER_IDS.join(' or ')}`).optional(),
  agentsSince: agentsSinceSchema,
  off: offSchema.optional(),
  accepted: acceptedSchema.optional(),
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
  const { include, exclude, thresholds, agents, roles, ruler, agentsSince, off, accepted } = result.data
  return {
    include,
    exclude,
    thresholds,
    ...(agents.length > 0 && { agents }),
    ...(roles.length > 0 && { roles: Object.fromEntries(roles) }),
    ...(ruler && { ruler }),
    ...(agentsSince && { agentsSince }),
    ...(off && { off }),
    ...(accepted && { accepted }),
  }
}
