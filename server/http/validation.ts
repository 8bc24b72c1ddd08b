import { zValidator } from '@hono/zod-validator'
import * as z from 'zod'
import { closedObject, mistakesIn, viewShape } from '../../core/input/schemas.ts'
import { unique } from '../../core/model/collections.ts'
import { AppError } from '../../core/model/errors.ts'
import type { ScanSelection } from '../app/read-scan.ts'

/** Checks one part of a request, and names each mistake by its key. */
export const valid = <Target extends 'json' | 'query' | 'param', Schema extends z.ZodType>(
  target: Target,
  schema: Schema,
) =>
  zValidator(target, schema, (result) => {
    if (result.success) return
    const hint = target === 'json' ? bodyHint(result.data) : 'Correct the address.'
    throw new AppError('bad-input', `${mistakesIn(result.error, 'The request')}.`, { hint })
  })

/** A body of another media type arrives as an empty object. */
const bodyHint = (body: unknown): string =>
  Object.keys(body ?? {}).length > 0
    ? 'Correct it and try again.'
    : 'Correct it and try again. The body must be JSON, sent as application/json.'

export const wholeNumber = z
  .string('is missing')
  .regex(/^\d{1,15}$/, 'must be a whole number')
  .transform(Number)

export const oneOf = <const Name extends string>(names: readonly Name[]): z.ZodEnum<Record<Name, Name>> =>
  z.enum(names, `must be one of ${names.join(', ')}`)

const aboveZero = z.int('must be a whole number').min(1, 'must be 1 or more')
const inQuery = wholeNumber.pipe(aboveZero).nullable().default(null)
const inBody = aboveZero.nullable().default(null)

/** Which commits of a ledger are meant, in an address and in a body. */
export const stretchQuery = { from: inQuery, to: inQuery, latest: inQuery }
export const stretchBody = closedObject({ from: inBody, to: inBody, latest: inBody })

export const idParam = valid('param', z.object({ id: wholeNumber }))

/** A query that may also hold filters and a ruler. */
export const withFilters = <Shape extends z.ZodRawShape>(shape: Shape) =>
  valid('query', z.object({ ...shape, ...viewShape }))

export const notFound = (what: string): AppError =>
  new AppError('not-found', `There is no ${what}.`, {
    hint: 'It may have been deleted. Reload the list of repositories.',
  })

export const scanIds = z
  .string('must list scans by id, as in 1,2')
  .transform((ids) => ids.split(','))
  .pipe(z.array(wholeNumber))
  .transform(unique)

/** Some scans, and the filters to read them through. */
export const compared = valid(
  'query',
  z
    .object({ scans: scanIds, ...viewShape })
    .transform(({ scans, ...filters }): ScanSelection => ({ scanIds: scans, filters })),
)
