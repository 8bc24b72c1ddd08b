import { Hono } from 'hono'
import * as z from 'zod'
import { AppError } from '../../core/errors.ts'
import { closedObject, settingsShape } from '../../core/scope/schemas.ts'
import { parseSourceList } from '../batch/source-list.ts'
import { parseSources } from '../batch/sources.ts'
import { parseSource, withToken } from '../git/source.ts'
import type { Scanner } from '../scan/scanner.ts'
import { idParam, notFound, valid } from './validation.ts'

const scanRequest = closedObject({
  source: z.string('must be a git URL or a path').max(4096, 'is too long'),
  token: z.string('must be text').trim().min(1, 'is empty').max(4096, 'is too long').optional(),
  ...settingsShape,
})
const batchRequest = closedObject({
  list: z.string('must be text with one repository a line'),
  ...settingsShape,
})

/** Starting, following and cancelling scans. */
export const jobRoutes = (scanner: Scanner) =>
  new Hono()
    .post('/scans', valid('json', scanRequest), (c) => {
      const { source, token, ...settings } = c.req.valid('json')
      return c.json(scanner.start(withToken(parseSource(source), token), settings).job, 202)
    })
    .post('/batches', valid('json', batchRequest), (c) => {
      const { list, ...settings } = c.req.valid('json')
      const typed = parseSourceList(list)
      if (typed.length === 0) {
        throw new AppError('bad-input', 'The list names no repository.', {
          hint: 'Give a git URL, owner/name or a path on each line.',
        })
      }
      const { sources, failures } = parseSources(typed, settings)
      scanner.checkRoomFor(sources.length)
      return c.json({ jobs: sources.map((source) => scanner.start(source, settings).job), failures }, 202)
    })
    .get('/jobs', (c) => c.json(scanner.jobs))
    .get('/jobs/:id', idParam, (c) => {
      const { id } = c.req.valid('param')
      const job = scanner.jobs.find((candidate) => candidate.id === id)
      if (!job) throw notFound(`job ${id}`)
      return c.json(job)
    })
    .delete('/jobs/:id', idParam, (c) => {
      const { id } = c.req.valid('param')
      if (!scanner.remove(id)) throw notFound(`job ${id}`)
      return c.json({ id })
    })
