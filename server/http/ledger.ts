import { Hono } from 'hono'
import * as z from 'zod'
import { LATEST_COMMITS, orDefault } from '../../core/analysis/ledger/stretch.ts'
import { filtersShape } from '../../core/input/schemas.ts'
import type { Db } from '../../db/database.ts'
import type { JobQueue } from '../app/job-queue.ts'
import { commitDetailOf, culpritsOf, endsOf, LEDGER_ORDERS, ledgerOf } from '../app/ledger.ts'
import { changedFileOf } from '../app/source-file.ts'
import { readScan } from '../app/stored-scan.ts'
import { parseSource } from '../sources/git/source.ts'
import { idParam, oneOf, stretchBody, stretchQuery, valid, wholeNumber } from './validation.ts'

const ledgerQuery = z.object({
  ...stretchQuery,
  order: oneOf(LEDGER_ORDERS).default('damage'),
  alert: z.string().optional(),
  rows: wholeNumber.default(LATEST_COMMITS),
  ...filtersShape,
})

const commitQuery = z.object({
  commit: z.string('is missing'),
  sample: wholeNumber.optional(),
  ...filtersShape,
})

const sourceQuery = z.object({
  commit: z.string('is missing'),
  side: oneOf(['before', 'after']),
  path: z.string('is missing'),
})

/** Scoring a scan's commits one by one, and reading the result. */
export const ledgerRoutes = (db: Db, queue: JobQueue) =>
  new Hono()
    .basePath('/scans/:id')
    .post('/ledger', idParam, valid('json', stretchBody), (c) => {
      const job = readScan(db, c.req.valid('param').id, (stored) => {
        const { id, repo, settings } = stored.scan
        const stretch = orDefault(c.req.valid('json'), settings)
        // A wrong sample is refused now, rather than in a job that fails.
        endsOf(stored, stretch)
        return queue.start(parseSource(repo.location), settings, { scanId: id, stretch }).job
      })
      return c.json(job, 202)
    })
    .get('/ledger', idParam, valid('query', ledgerQuery), (c) => {
      const { from, to, latest, order, alert, rows, ...filters } = c.req.valid('query')
      const ledger = readScan(db, c.req.valid('param').id, (stored) => {
        const stretch = orDefault({ from, to, latest }, stored.scan.settings)
        return ledgerOf(stored, { stretch, filters, order, alert, rows })
      })
      return c.json({ ledger })
    })
    .get('/commit', idParam, valid('query', commitQuery), (c) => {
      const { commit, sample, ...filters } = c.req.valid('query')
      return c.json(
        readScan(db, c.req.valid('param').id, (stored) => commitDetailOf(stored, commit, sample, filters)),
      )
    })
    .get('/commit/source', idParam, valid('query', sourceQuery), (c) => {
      const { commit, side, path } = c.req.valid('query')
      return c.json(
        readScan(db, c.req.valid('param').id, (stored) => changedFileOf(stored, commit, side, path)),
      )
    })
    .get('/culprits', idParam, valid('query', z.object(filtersShape)), (c) =>
      c.json(readScan(db, c.req.valid('param').id, (stored) => culpritsOf(stored, c.req.valid('query')))),
    )
