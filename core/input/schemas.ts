/** Checks settings and filters, wherever they come from, and puts them in one canonical form. */
import * as z from 'zod'
import { THRESHOLD_NAMES, THRESHOLDS, type ThresholdName } from '../detectors/index.ts'
import { LANGUAGES } from '../facts/languages/index.ts'
import { compareText, unique } from '../model/collections.ts'
import { AppError } from '../model/errors.ts'
import type { Filters, View } from '../select/filters.ts'
import { parseBound, SINCE_AGENTS } from '../select/range.ts'
import { DEFAULT_SETTINGS, MAX_SAMPLES, RULER_IDS, type Settings } from '../select/settings.ts'

const LANGUAGE_IDS = LANGUAGES.map(({ id }) => id)

const text = z.string('must be text').trim().max(1000, 'is too long')
const emptyAsNull = (value: string | null | undefined): string | null =>
  value === '' ? null : (value ?? null)
const optionalText = text.nullish().transform(emptyAsNull)
const sortedSet = (values: string[]): string[] => unique(values).sort(compareText)

const language = text.toLowerCase().refine((id) => LANGUAGE_IDS.includes(id), {
  error: ({ input }) => `is "${String(input)}", but must be one of ${LANGUAGE_IDS.join(', ')}`,
})

const bound = (word?: string): typeof optionalText =>
  optionalText.refine((value) => value === null || value === word || parseBound(value, 0), {
    error: ({ input }) =>
      `is "${String(input)}", but must be a date such as 2024-01-31, or a length such as 90d, 6m or 3y${word ? `, or "${word}"` : ''}`,
  })

export const globsSchema = z
  .array(
    text.min(1, 'is empty').regex(/^[^!]/, 'starts with "!"; put it in the other list instead'),
    'must be a list of globs',
  )
  .transform(sortedSet)
  .default([])

const unknownKeys = (known: string[]): { error: (issue: { code?: string; keys?: unknown }) => string } => ({
  error: ({ code, keys }) =>
    code === 'unrecognized_keys'
      ? `has an unknown key "${String(keys)}"; the keys are ${known.join(', ')}`
      : 'must be an object',
})

export const closedObject = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> =>
  z.strictObject(shape, unknownKeys(Object.keys(shape)))

function threshold(name: ThresholdName): z.ZodOptional<z.ZodNumber> {
  const [number, least] = [z.number('must be a number'), THRESHOLDS[name].least]
  const count = `must be a whole number, ${least} or more`
  return (
    least
      ? number.refine((value) => Number.isInteger(value) && value >= least, count)
      : number.positive('must be above 0')
  ).optional()
}

export const thresholdsSchema = closedObject(
  Object.fromEntries(THRESHOLD_NAMES.map((name) => [name, threshold(name)])),
).default({})

export const agentsSinceSchema = text
  .refine((value) => /^\d{4}(-|$)/.test(value) && parseBound(value, 0), {
    error: ({ input }) => `is "${String(input)}", but must be a date such as 2025-03-01`,
  })
  .optional()

const sampleCount = `must be a whole number from 1 to ${MAX_SAMPLES}`

export const settingsShape = {
  ref: optionalText,
  samples: z
    .int(sampleCount)
    .min(1, sampleCount)
    .max(MAX_SAMPLES, sampleCount)
    .default(DEFAULT_SETTINGS.samples),
  spacing: z.enum(['commits', 'time'], 'must be commits or time').default(DEFAULT_SETTINGS.spacing),
  since: bound(SINCE_AGENTS),
  until: bound(),
  languages: z.array(language, 'must be a list of languages').transform(sortedSet).default([]),
  include: globsSchema,
  exclude: globsSchema,
  allFiles: z.boolean('must be true or false').default(false),
  thresholds: thresholdsSchema,
  agentsSince: agentsSinceSchema,
  checkpoints: text.min(1, 'is empty').optional(),
}

export const settingsSchema: z.ZodType<Settings> = closedObject(settingsShape)

export const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false')

/** `./src//app/` and `.\src\app` are `src/app`. */
const normaliseFolder = (path: string): string =>
  path
    .split(/[/\\]/)
    .filter((name) => name !== '' && name !== '.')
    .join('/')

export const filtersShape = {
  folder: optionalText.transform((path) => emptyAsNull(path && normaliseFolder(path))),
  language: optionalText.pipe(language.nullable()),
  tests: flag.default(true),
  testAlerts: flag.default(false),
}

export const filtersSchema: z.ZodType<Filters> = z.object(filtersShape)

export const rulerSchema = z
  .enum([...RULER_IDS, 'auto'], `must be ${RULER_IDS.join(', ')} or auto`)
  .optional()

export const viewShape = { ...filtersShape, ruler: rulerSchema }

export const viewSchema: z.ZodType<View> = z.object(viewShape)

/** Names each mistake by its key. */
export const mistakesIn = ({ issues }: z.core.$ZodError, whole: string): string =>
  issues
    .map(({ path, message }) => `${path.length > 0 ? `"${z.core.toDotPath(path)}"` : whole} ${message}`)
    .join('; ')

export function checked<Output>(schema: z.ZodType<Output>, input: unknown, hint: string): Output {
  const result = schema.safeParse(input)
  if (result.success) return result.data
  throw new AppError('bad-input', `${mistakesIn(result.error, 'The request')}.`, { hint })
}
