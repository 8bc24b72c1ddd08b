import type { Handler } from 'hono'
import { Piscina } from 'piscina'
import { AppError, problemOf, type Problem } from '../../core/model/errors.ts'
import type { Draw } from '../app/ranking/draw-blind.ts'
import type { ScanSelection } from '../app/read-scan.ts'
import { jobHeap } from '../system/limits.ts'
import { builtPath } from '../system/build.ts'
import type { Answer, Question } from './stored-worker.ts'

export interface Helpers {
  /** Answers the stored routes. */
  answer: Handler
  draw: (selection: ScanSelection) => Draw | Promise<Draw>
}

const IDLE_WORKER_MS = 60_000

/** Hands work to workers. Two are always ready, so that one slow answer holds up no other. */
export function askWorkers(dbPath: string): Helpers {
  const workers = new Piscina<Question | ScanSelection, unknown>({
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
  return {
    async answer({ req }) {
      const { url, method, raw } = req
      const sent = method === 'GET' || method === 'HEAD' ? null : await req.arrayBuffer()
      const { body, ...answer } = (await workers.run({
        url,
        method,
        headers: [...raw.headers],
        body: sent,
      })) as Answer
      return new Response(body, answer)
    },
    async draw(selection) {
      const drawn = (await workers.run(selection, { name: 'draw' })) as Draw | Problem
      if ('code' in drawn) throw new AppError(drawn.code, drawn.message, drawn)
      return drawn
    },
  }
}
