import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono'
import type { BlankEnv, ExtractSchema } from 'hono/types'
import { untilWritable, type Db } from '../../db/database.ts'
import type { JobQueue } from '../app/job-queue.ts'
import type { Clock } from '../app/ranking/blind-vote.ts'
import { drawBlind } from '../app/ranking/draw-blind.ts'
import { ruleSets } from '../app/rules.ts'
import { readStoreVersion } from '../app/stored-repos.ts'
import { languageChoices } from '../app/trajectory.ts'
import { builtPath } from '../system/build.ts'
import { answerError, answerNoRoute } from './errors.ts'
import { guards } from './guards.ts'
import { jobRoutes } from './jobs.ts'
import { ledgerJobRoutes } from './ledger.ts'
import { rankingRoutes } from './ranking.ts'
import type { Helpers } from './stored-workers.ts'
import { storedRoutes } from './stored.ts'

/** These need the queue or the open pairs of the vote, which live in the main thread. */
const liveRoutes = (db: Db, queue: JobQueue, clock: Clock, draw: Helpers['draw']) =>
  new Hono()
    .route('/', jobRoutes(db, queue))
    .route('/', ledgerJobRoutes(db, queue))
    .route('/', rankingRoutes(db, clock, draw))
    .get('/store-version', (c) => c.json({ version: readStoreVersion(db) }))
    .get('/rules', (c) => c.json(ruleSets()))
    .get('/languages', (c) => c.json(languageChoices()))

export type Api = Hono<
  BlankEnv,
  ExtractSchema<ReturnType<typeof liveRoutes>> | ExtractSchema<ReturnType<typeof storedRoutes>>
>

interface Options {
  clock?: Clock
  /** Without them, this thread does their work. */
  elsewhere?: Helpers
}

export function createApp(
  db: Db,
  queue: JobQueue,
  { clock = () => performance.now(), elsewhere }: Options = {},
): Hono {
  const root = builtPath('web')
  const app = new Hono()
  app.use(...guards(), async (c, next) => {
    if (c.req.method !== 'GET' && c.req.method !== 'HEAD') await untilWritable(db)
    await next()
    if (c.req.method === 'DELETE') queue.dropDeleted()
    // An asset's name changes with its content. All else must be asked for again.
    const isAsset = c.res.ok && c.req.path.startsWith('/assets/')
    c.header('Cache-Control', isAsset ? 'max-age=31536000, immutable' : 'no-store')
  })
  app.route(
    '/api',
    liveRoutes(db, queue, clock, elsewhere?.draw ?? ((selection) => drawBlind(db, selection))),
  )
  if (elsewhere) app.all('/api/*', elsewhere.answer)
  else app.route('/api', storedRoutes(db))
  app.get('*', serveStatic({ root }))
  // The page reads its view from the address.
  app.on('GET', ['/scans/:id', '/compare', '/method'], serveStatic({ root, path: 'index.html' }))
  app.notFound(answerNoRoute).onError(answerError)
  return app
}
