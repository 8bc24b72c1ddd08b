import { Hono } from 'hono'
import * as z from 'zod'
import { ALERT_STATUSES } from '../../core/analysis/trajectory/alert-pages.ts'
import { MAX_REASON_LENGTH } from '../../core/detectors/alerts.ts'
import { ALERT_KINDS } from '../../core/detectors/index.ts'
import { closedObject, rulerSchema } from '../../core/input/schemas.ts'
import type { Db } from '../../db/database.ts'
import { setDismissal } from '../../db/dismissals.ts'
import { getScan } from '../../db/scans.ts'
import { readAlertPage, readBrief, readCulprits } from '../app/alerts.ts'
import { readFolder, readMap, readMovers, readQueue, readUnscored } from '../app/evidence.ts'
import { readSourceFile } from '../app/source-file.ts'
import { idParam, oneOf, valid, wholeNumber, withFilters } from './validation.ts'

const sample = wholeNumber.optional()

const alertQuery = withFilters({
  status: oneOf(ALERT_STATUSES).default('open'),
  kind: oneOf(ALERT_KINDS).optional(),
  search: z.string().optional(),
  page: wholeNumber.default(1),
})

const dismissalRequest = closedObject({
  kind: oneOf(ALERT_KINDS),
  subjects: z.array(z.string('must be text'), "must be the alert's subjects").min(1, 'is empty'),
  reason: z
    .string('must be text, or null to restore the alert')
    .trim()
    .min(1, 'is empty')
    .max(MAX_REASON_LENGTH, 'is too long')
    .nullable(),
})

/** What lies behind a scan's charts. Samples go by their index. */
export const evidenceRoutes = (db: Db) =>
  new Hono()
    .basePath('/scans/:id')
    .get('/movers', idParam, withFilters({ from: wholeNumber, to: wholeNumber }), (c) =>
      c.json(readMovers(db, c.req.valid('param').id, c.req.valid('query'))),
    )
    .get('/queue', idParam, withFilters({ sample }), (c) =>
      c.json(readQueue(db, c.req.valid('param').id, c.req.valid('query'))),
    )
    .get('/folders', idParam, withFilters({ sample, within: z.string().default('') }), (c) =>
      c.json(readFolder(db, c.req.valid('param').id, c.req.valid('query'))),
    )
    .get('/map', idParam, withFilters({ sample, within: z.string().default('') }), (c) =>
      c.json(readMap(db, c.req.valid('param').id, c.req.valid('query'))),
    )
    .get('/alerts', idParam, alertQuery, (c) =>
      c.json(readAlertPage(db, c.req.valid('param').id, c.req.valid('query'))),
    )
    .get('/unscored', idParam, withFilters({ sample }), (c) =>
      c.json(readUnscored(db, c.req.valid('param').id, c.req.valid('query'))),
    )
    .get(
      '/source',
      idParam,
      valid('query', z.object({ sample: wholeNumber, path: z.string('is missing'), ruler: rulerSchema })),
      (c) => c.json(readSourceFile(db, c.req.valid('param').id, c.req.valid('query'))),
    )
    .get('/culprits', idParam, withFilters({}), (c) =>
      c.json(readCulprits(db, c.req.valid('param').id, c.req.valid('query'))),
    )
    .get('/brief', idParam, withFilters({ alert: z.string('is missing') }), (c) =>
      c.json(readBrief(db, c.req.valid('param').id, c.req.valid('query'))),
    )
    .post('/dismissals', idParam, valid('json', dismissalRequest), (c) => {
      const { kind, subjects, reason } = c.req.valid('json')
      setDismissal(db, getScan(db, c.req.valid('param').id).repo.id, kind, subjects, reason)
      return c.json({ kind, subjects, reason })
    })
