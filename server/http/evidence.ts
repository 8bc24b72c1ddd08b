import { Hono } from 'hono'
import * as z from 'zod'
import { moversOf } from '../../core/analysis/changes/movers.ts'
import { reviewQueueOf } from '../../core/analysis/changes/review-queue.ts'
import { entriesOf } from '../../core/analysis/trajectory/folders.ts'
import { ALERT_TITLES } from '../../core/detectors/alert.ts'
import { closedObject, filtersShape } from '../../core/input/schemas.ts'
import { filterFrame } from '../../core/model/files.ts'
import type { Db } from '../../db/database.ts'
import { setDismissal } from '../../db/dismissals.ts'
import { getScan } from '../../db/scans.ts'
import { describeRule } from '../app/rules.ts'
import { sourceFileOf } from '../app/source-file.ts'
import { readScan } from '../app/stored-scan.ts'
import { unscoredIn } from '../app/unscored.ts'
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
          readScan(db, c.req.valid('param').id, (stored) =>
            moversOf(stored.stage(from), stored.stage(to), stored.histories(), stored.factsOf, filters),
          ),
        )
      },
    )
    .get('/queue', idParam, valid('query', sampleQuery), (c) => {
      const { sample, ...filters } = c.req.valid('query')
      const queue = readScan(db, c.req.valid('param').id, (stored) => {
        const stage = stored.stage(sample)
        return reviewQueueOf(stage, stored.histories(), stored.findings(stage), filters)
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
        readScan(db, c.req.valid('param').id, (stored) =>
          entriesOf(
            stored.frames.map((frame) => filterFrame(frame, filters)),
            within,
            stored.stage(sample).index,
          ),
        ),
      )
    })
    .get('/unscored', idParam, valid('query', sampleQuery), (c) => {
      const { sample, ...filters } = c.req.valid('query')
      return c.json(
        readScan(db, c.req.valid('param').id, (stored) =>
          unscoredIn(filterFrame(stored.stage(sample), filters)),
        ),
      )
    })
    .get(
      '/source',
      idParam,
      valid('query', z.object({ sample: wholeNumber, path: z.string('is missing') })),
      (c) => {
        const { sample, path } = c.req.valid('query')
        return c.json(readScan(db, c.req.valid('param').id, (stored) => sourceFileOf(stored, sample, path)))
      },
    )
    .post('/dismissals', idParam, valid('json', dismissalRequest), (c) => {
      const { kind, subjects, reason } = c.req.valid('json')
      setDismissal(db, getScan(db, c.req.valid('param').id).repo.id, kind, subjects, reason)
      return c.json({ kind, subjects, reason })
    })
