import type { Context } from 'hono'
import { HTTPException } from 'hono/http-exception'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { AppError, problemOf, type ErrorCode } from '../../core/model/errors.ts'

const STATUSES: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  forbidden: 403,
  'not-found': 404,
  limit: 413,
  database: 500,
  internal: 500,
}

export function answerError(error: Error, c: Context): Response {
  const problem = problemOf(error instanceof HTTPException ? malformed(error) : error)
  if (problem.code === 'internal') console.error(error)
  return c.json({ error: problem }, STATUSES[problem.code] ?? 400)
}

export const answerNoRoute = (c: Context): Response => answerError(noRoute(c.req.method, c.req.path), c)

const noRoute = (method: string, path: string): AppError =>
  new AppError('not-found', `There is no page or route for ${method} ${path}.`, {
    hint: 'Check the address and the method. The dashboard is at /, and docs/api.md lists the routes.',
  })

const malformed = (cause: HTTPException): AppError =>
  new AppError('bad-input', `${cause.message}.`, {
    hint: 'Send a JSON object, such as {"source": "…"}.',
    cause,
  })
