import { Hono } from 'hono'
import * as z from 'zod'
import { LATEST_COMMITS, orDefault } from '../../core/ledger/stretch.ts'
import { filtersShape } from '../../core/scope/schemas.ts'
import type { Db } from '../../db/database.ts'
import { parseSource } from '../git/source.ts'
import type { Scanner } from '../scan/scanner.ts'
import { analyse } from '../views/analysis.ts'
import { commitDetailOf, culpritsOf, endsOf, LEDGER_ORDERS, ledgerOf } from '../views/ledger.ts'
import { changedFileOf } from '../views/source-file.ts'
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
export const ledgerRoutes = (db: Db, scanner: Scanner) =>
  new Hono()
    .basePath('/scans/:id')
    .post('/ledger', idParam, valid('json', stretchBody), (c) => {
      const job = analyse(db, c.req.valid('param').id, (analysis) => {
        const { id, repo, settings } = analysis.scan
        const stretch = orDefault(c.req.valid('json'), settings)
        // A wrong sample is refused now, rather than in a job that fails.
        endsOf(analysis, stretch)
        return scanner.start(parseSource(repo.location), settings, { scanId: id, stretch }).job
      })
      return c.json(job, 202)
    })
    .get('/ledger', idParam, valid('query', ledgerQuery), (c) => {
      const { from, to, latest, order, alert, rows, ...filters } = c.req.valid('query')
      const ledger = analyse(db, c.req.valid('param').id, (analysis) => {
        const stretch = orDefault({ from, to, latest }, analysis.scan.settings)
        return ledgerOf(analysis, { stretch, filters, order, alert, rows })
      })
      return c.json({ ledger })
    })
    .get('/commit', idParam, valid('query', commitQuery), (c) => {
      const { commit, sample, ...filters } = c.req.valid('query')
      return c.json(
        analyse(db, c.req.valid('param').id, (analysis) => commitDetailOf(analysis, commit, sample, filters)),
      )
    })
    .get('/commit/source', idParam, valid('query', sourceQuery), (c) => {
      const { commit, side, path } = c.req.valid('query')
      return c.json(
        analyse(db, c.req.valid('param').id, (analysis) => changedFileOf(analysis, commit, side, path)),
      )
    })
    .get('/culprits', idParam, valid('query', z.object(filtersShape)), (c) =>
      c.json(analyse(db, c.req.valid('param').id, (analysis) => culpritsOf(analysis, c.req.valid('query')))),
    )
