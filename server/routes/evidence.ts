import { Hono } from 'hono'
import * as z from 'zod'
import { ALERT_TITLES } from '../../core/alerts/alert.ts'
import { moversOf } from '../../core/changes/movers.ts'
import { reviewQueueOf } from '../../core/changes/review-queue.ts'
import { closedObject, filtersShape } from '../../core/scope/schemas.ts'
import { entriesOf } from '../../core/trajectory/folders.ts'
import { filterSnapshot } from '../../core/trajectory/snapshot.ts'
import type { Db } from '../../db/database.ts'
import { setDismissal } from '../../db/dismissals.ts'
import { getScan } from '../../db/scans.ts'
import { analyse } from '../views/analysis.ts'
import { describeRule } from '../views/rules.ts'
import { sourceFileOf } from '../views/source-file.ts'
import { unscoredIn } from '../views/unscored.ts'
import { idParam, oneOf, valid, wholeNumber } from './validation.ts'

const sampleQuery = z.object({ sample: wholeNumber.optional(), ...filtersShape })

const dismissalRequest = closedObject({
  kind: oneOf(Object.keys(ALERT_TITLES)),
  subjects: z.array(z.string('must be text'), "must be the alert's subjects").min(1, 'is empty'),
  reason: z
    .string('must be text, or null to restore the alert')
    .trim()
    .min(1, 'is empty')
    .max(2000, 'is too long')
    .nullable(),
})

/** What lies behind a scan's charts. Samples go by their index. */
export const evidenceRoutes = (db: Db) =>
  new Hono()
    .basePath('/scans/:id')
    .get(
      '/movers',
      idParam,
      valid('query', z.object({ from: wholeNumber, to: wholeNumber, ...filtersShape })),
      (c) => {
        const { from, to, ...filters } = c.req.valid('query')
        return c.json(
          analyse(db, c.req.valid('param').id, (analysis) =>
            moversOf(
              analysis.stage(from),
              analysis.stage(to),
              analysis.histories(),
              analysis.detailOf,
              filters,
            ),
          ),
        )
      },
    )
    .get('/queue', idParam, valid('query', sampleQuery), (c) => {
      const { sample, ...filters } = c.req.valid('query')
      const queue = analyse(db, c.req.valid('param').id, (analysis) => {
        const stage = analysis.stage(sample)
        return reviewQueueOf(stage, analysis.histories(), analysis.findings(stage), filters)
      })
      return c.json({
        ...queue,
        advice: queue.advice.map((entry) => ({
          ...entry,
          description: describeRule(entry.language, entry.rule),
        })),
      })
    })
    .get('/folders', idParam, valid('query', sampleQuery.extend({ within: z.string().default('') })), (c) => {
      const { sample, within, ...filters } = c.req.valid('query')
      return c.json(
        analyse(db, c.req.valid('param').id, (analysis) =>
          entriesOf(
            analysis.snapshots.map((snapshot) => filterSnapshot(snapshot, filters)),
            within,
            analysis.stage(sample).index,
          ),
        ),
      )
    })
    .get('/unscored', idParam, valid('query', sampleQuery), (c) => {
      const { sample, ...filters } = c.req.valid('query')
      return c.json(
        analyse(db, c.req.valid('param').id, (analysis) =>
          unscoredIn(filterSnapshot(analysis.stage(sample), filters)),
        ),
      )
    })
    .get(
      '/source',
      idParam,
      valid('query', z.object({ sample: wholeNumber, path: z.string('is missing') })),
      (c) => {
        const { sample, path } = c.req.valid('query')
        return c.json(
          analyse(db, c.req.valid('param').id, (analysis) => sourceFileOf(analysis, sample, path)),
        )
      },
    )
    .post('/dismissals', idParam, valid('json', dismissalRequest), (c) => {
      const { kind, subjects, reason } = c.req.valid('json')
      setDismissal(db, getScan(db, c.req.valid('param').id).repo.id, kind, subjects, reason)
      return c.json({ kind, subjects, reason })
    })
