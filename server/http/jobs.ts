import { Hono } from 'hono'
import * as z from 'zod'
import { closedObject, settingsShape } from '../../core/input/schemas.ts'
import { AppError } from '../../core/model/errors.ts'
import type { Db } from '../../db/database.ts'
import type { JobQueue } from '../app/job-queue.ts'
import { rescanAll } from '../app/refresher.ts'
import { sourceFor } from '../sources/folders/checkpoints.ts'
import { withToken } from '../sources/git/source.ts'
import { parseSourceList } from '../sources/list/source-list.ts'
import { columnsIfGrouped, requestsOf } from '../sources/list/study-list.ts'
import { idParam, notFound, valid } from './validation.ts'

const scanRequest = closedObject({
  source: z.string('must be a git URL or a path').max(4096, 'is too long'),
  token: z.string('must be text').trim().min(1, 'is empty').max(4096, 'is too long').optional(),
  user: z
    .string('must be text')
    .trim()
    .max(256, 'is too long')
    .regex(/^[^:]*$/, 'cannot hold a colon')
    .optional(),
  ...settingsShape,
}).refine(({ user, token }) => !user || token, { path: ['user'], error: 'needs a token beside it' })
const batchRequest = closedObject({
  list: z.string('must be text with one repository a line'),
  ...settingsShape,
})

/** Starting, following and cancelling scans. */
export const jobRoutes = (db: Db, queue: JobQueue) =>
  new Hono()
    .post('/scans', valid('json', scanRequest), (c) => {
      const { source, token, user, ...settings } = c.req.valid('json')
      return c.json(queue.start(withToken(sourceFor(source, settings), token, user), settings).job, 202)
    })
    .post('/batches', valid('json', batchRequest), (c) => {
      const { list, ...settings } = c.req.valid('json')
      const { rows, notes } = parseSourceList(list, columnsIfGrouped)
      if (rows.length === 0) {
        const reasons = notes.map(({ message }) => message)
        throw new AppError('bad-input', ['The list names no repository.', ...reasons].join(' '), {
          hint: 'Give a git URL, owner/name or a path on each line.',
        })
      }
      const { requests, failures } = requestsOf(rows, settings)
      queue.checkRoomFor(requests.length)
      const jobs = requests.map((one) => queue.start(one.source, one.settings, null, one.group).job)
      return c.json({ jobs, failures, notes }, 202)
    })
    .post('/rescans', valid('json', z.object({})), (c) => c.json(rescanAll(db, queue), 202))
    .get('/jobs', (c) => c.json(queue.jobs))
    .get('/jobs/:id', idParam, (c) => {
      const { id } = c.req.valid('param')
      const job = queue.jobs.find((candidate) => candidate.id === id)
      if (!job) throw notFound(`job ${id}`)
      return c.json(job)
    })
    .delete('/jobs/:id', idParam, (c) => {
      const { id } = c.req.valid('param')
      if (!queue.remove(id)) throw notFound(`job ${id}`)
      return c.json({ id })
    })
