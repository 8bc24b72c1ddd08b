import { createAdaptorServer } from '@hono/node-server'
import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import open from 'open'
import { AppError, messageOf, systemCodeOf } from '../../core/model/errors.ts'
import { openDatabase } from '../../db/database.ts'
import { DEFAULT_CONCURRENCY, JobQueue } from '../app/job-queue.ts'
import { Refresher } from '../app/refresher.ts'
import { createApp } from '../http/app.ts'
import { askWorkers } from '../http/stored-workers.ts'
import { sourceFor } from '../sources/folders/checkpoints.ts'
import { databasePath } from '../system/paths.ts'
import { tell } from './console.ts'
import { settingsOf, wholeNumberOf, type SharedFlags } from './options.ts'

export interface ServeFlags extends SharedFlags {
  port: string
  open: boolean
}

const HOST = '127.0.0.1'

export async function serve(typed: string[], flags: ServeFlags): Promise<void> {
  const port = wholeNumberOf('--port', flags.port, 0, 65_535)
  const settings = settingsOf(flags)
  const sources = typed.map((text) => sourceFor(text, settings))
  const db = openDatabase(databasePath(flags.db))
  const queue = new JobQueue(db.name, DEFAULT_CONCURRENCY, true)
  const server = createAdaptorServer({
    fetch: createApp(db, queue, { elsewhere: askWorkers(db.name) }).fetch,
  }).listen(port, HOST)
  await once(server, 'listening').catch((error: unknown) => {
    db.close()
    throw cannotListen(port, error)
  })
  const bound = server.address() as AddressInfo
  const url = `http://${bound.address}:${bound.port}/`
  new Refresher(db, queue).start()
  const jobs = sources.map((source) => queue.start(source, settings).job)
  console.log(url)
  console.error('Slopeline is running. Press Ctrl-C to stop it.')
  if (!flags.open) return
  // With one repository, the page follows its scan and then shows it.
  await open(jobs.length === 1 ? `${url}?job=${jobs[0]?.id}` : url).catch(() =>
    tell('warning', { message: 'No browser could be opened.', hint: `Go to ${url} yourself.` }),
  )
}

function cannotListen(port: number, cause: unknown): AppError {
  const isTaken = systemCodeOf(cause) === 'EADDRINUSE'
  const otherPort = 'Choose another with --port, or let --port 0 pick a free one.'
  return new AppError(
    'cannot-listen',
    isTaken ? `Port ${port} is already in use.` : `Port ${port} cannot be used: ${messageOf(cause)}.`,
    {
      hint: isTaken
        ? `${otherPort} If Slopeline is running already, open http://${HOST}:${port}/.`
        : otherPort,
      cause,
    },
  )
}
