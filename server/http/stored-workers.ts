import type { Handler } from 'hono'
import { Piscina } from 'piscina'
import { problemOf } from '../../core/model/errors.ts'
import { jobHeap } from '../system/limits.ts'
import { builtPath } from '../system/paths.ts'
import type { Answer, Question } from './stored-worker.ts'

const IDLE_WORKER_MS = 60_000

/** Hands a request to a worker. Two are always ready, so that one slow answer holds up no other. */
export function askWorkers(dbPath: string): Handler {
  const workers = new Piscina<Question, Answer>({
    filename: builtPath('server', 'stored-worker.js'),
    workerData: dbPath,
    minThreads: 2,
    maxThreads: 4,
    idleTimeout: IDLE_WORKER_MS,
    recordTiming: false,
    resourceLimits: jobHeap(),
  })
  // A request that was under way gets the error itself. Left unheard, this one would end the process.
  workers.on('error', (error) => console.error(problemOf(error).message))
  return async ({ req }) => {
    const { url, method, raw } = req
    const sent = method === 'GET' || method === 'HEAD' ? null : await req.arrayBuffer()
    const { body, ...answer } = await workers.run({ url, method, headers: [...raw.headers], body: sent })
    return new Response(body, answer)
  }
}
