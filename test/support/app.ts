import { createAdaptorServer } from '@hono/node-server'
import { once } from 'node:events'
import { openDatabase } from '../../db/database.ts'
import { JobQueue } from '../../server/app/job-queue.ts'
import { createApp } from '../../server/http/app.ts'
import { newDb } from './slopeline.ts'

/** Like `startServer`, but in this process, with a clock for votes that moves only by `advanceClock`. */
export async function startServerWithClock() {
  const db = openDatabase(newDb())
  const queue = new JobQueue(db.name)
  let nowMs = 0
  const { fetch } = createApp(db, queue, { clock: () => nowMs })
  const server = createAdaptorServer({ fetch }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    db: db.name,
    advanceClock(ms) {
      nowMs += ms
    },
    async stop() {
      server.close().closeAllConnections()
      await queue.close()
      db.close()
    },
  }
}
