import { Hono } from 'hono'
import * as z from 'zod'
import { LATEST_COMMITS, orDefault, UNSPECIFIED } from '../../core/analysis/ledger/stretch.ts'
import { closedObject, rulerSchema } from '../../core/input/schemas.ts'
import type { Db } from '../../db/database.ts'
import { getScan } from '../../db/scans.ts'
import type { JobQueue } from '../app/job-queue.ts'
import { endsOf, LEDGER_ORDERS, readCommitDetail, readLedger } from '../app/ledger.ts'
import { readScan } from '../app/read-scan.ts'
import { readChangedFile } from '../app/source-file.ts'
import { requireCommits } from '../app/stored-scan.ts'
import { parseSource } from '../sources/git/source.ts'
import { idParam, oneOf, stretchBody, stretchQuery, valid, wholeNumber, withFilters } from './validation.ts'

const ledgerQuery = withFilters({
  ...stretchQuery,
  order: oneOf(LEDGER_ORDERS).default('damage'),
  alert: z.string().optional(),
  rows: wholeNumber.default(LATEST_COMMITS),
})

const causesBody = closedObject({
  ids: z.array(z.string('must be text'), 'must list ids of alerts').optional(),
})

const commitQuery = withFilters({ commit: z.string('is missing'), sample: wholeNumber.optional() })

const sourceQuery = z.object({
  commit: z.string('is missing'),
  side: oneOf(['before', 'after']),
  path: z.string('is missing'),
  sample: wholeNumber.optional(),
  ruler: rulerSchema,
})

/** Starting the jobs that score a scan's commits, or look for one. */
export const ledgerJobRoutes = (db: Db, queue: JobQueue) =>
  new Hono()
    .basePath('/scans/:id')
    .post('/ledger', idParam, valid('json', stretchBody), (c) => {
      const job = readScan(db, c.req.valid('param').id, (stored) => {
        const { id, repo, settings } = stored.scan
        requireCommits(stored.scan)
        const stretch = orDefault(c.req.valid('json'), settings)
        // A wrong sample is refused now, rather than in a job that fails.
        endsOf(stored, stretch)
        return queue.start(parseSource(repo.location), settings, { scanId: id, stretch }).job
      })
      return c.json(job, 202)
    })
    .post('/causes', idParam, withFilters({}), valid('json', causesBody), (c) => {
      const { id, repo, settings } = getScan(db, c.req.valid('param').id)
      requireCommits({ settings })
      const causes = { ids: c.req.valid('json').ids ?? ('all' as const), view: c.req.valid('query') }
      return c.json(
        queue.start(parseSource(repo.location), settings, { scanId: id, stretch: UNSPECIFIED, causes }).job,
        202,
      )
    })

/** Reading what a ledger has scored. */
export const ledgerRoutes = (db: Db) =>
  new Hono()
    .basePath('/scans/:id')
    .get('/ledger', idParam, ledgerQuery, (c) =>
      c.json({ ledger: readLedger(db, c.req.valid('param').id, c.req.valid('query')) }),
    )
    .get('/commit', idParam, commitQuery, (c) =>
      c.json(readCommitDetail(db, c.req.valid('param').id, c.req.valid('query'))),
    )
    .get('/commit/source', idParam, valid('query', sourceQuery), (c) =>
      c.json(readChangedFile(db, c.req.valid('param').id, c.req.valid('query'))),
    )
