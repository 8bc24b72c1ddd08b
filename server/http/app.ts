import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono'
import { HTTPException } from 'hono/http-exception'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { AppError, problemOf, type ErrorCode } from '../../core/model/errors.ts'
import type { Db } from '../../db/database.ts'
import type { JobQueue } from '../app/job-queue.ts'
import type { Clock } from '../app/ranking/blind-vote.ts'
import { ruleSets } from '../app/rules.ts'
import { languageChoices } from '../app/trajectory.ts'
import { builtPath } from '../system/paths.ts'
import { evidenceRoutes } from './evidence.ts'
import { guards } from './guards.ts'
import { jobRoutes } from './jobs.ts'
import { ledgerRoutes } from './ledger.ts'
import { rankingRoutes } from './ranking.ts'
import { repoRoutes } from './repos.ts'
import { scanRoutes } from './scans.ts'

const STATUSES: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  forbidden: 403,
  'not-found': 404,
  limit: 413,
  database: 500,
  internal: 500,
}

const apiRoutes = (db: Db, queue: JobQueue, clock: Clock) =>
  new Hono()
    .route('/', jobRoutes(queue))
    .route('/', repoRoutes(db, queue))
    .route('/', scanRoutes(db))
    .route('/', evidenceRoutes(db))
    .route('/', rankingRoutes(db, clock))
    .route('/', ledgerRoutes(db, queue))
    .get('/rules', (c) => c.json(ruleSets()))
    .get('/languages', (c) => c.json(languageChoices()))

export type Api = ReturnType<typeof apiRoutes>

export function createApp(db: Db, queue: JobQueue, clock: Clock = () => performance.now()): Hono {
  const root = builtPath('web')
  const app = new Hono()
  app.use(...guards(), async (c, next) => {
    await next()
    // An asset's name changes with its content. All else must be asked for again.
    const isAsset = c.res.ok && c.req.path.startsWith('/assets/')
    c.header('Cache-Control', isAsset ? 'max-age=31536000, immutable' : 'no-store')
  })
  app.route('/api', apiRoutes(db, queue, clock))
  app.get('*', serveStatic({ root }))
  // The page reads its view from the address.
  app.on('GET', ['/scans/:id', '/compare', '/method'], serveStatic({ root, path: 'index.html' }))
  app.notFound((c) => c.json({ error: problemOf(noRoute(c.req.method, c.req.path)) }, 404))
  app.onError((error, c) => {
    const problem = problemOf(error instanceof HTTPException ? malformed(error) : error)
    if (problem.code === 'internal') console.error(error)
    return c.json({ error: problem }, STATUSES[problem.code] ?? 400)
  })
  return app
}

const noRoute = (method: string, path: string): AppError =>
  new AppError('not-found', `There is no page or route for ${method} ${path}.`, {
    hint: 'Check the address and the method. The dashboard is at /, and docs/api.md lists the routes.',
  })

const malformed = (cause: HTTPException): AppError =>
  new AppError('bad-input', `${cause.message}.`, {
    hint: 'Send a JSON object, such as {"source": "…"}.',
    cause,
  })
