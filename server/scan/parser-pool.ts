import { availableParallelism } from 'node:os'
import { Piscina } from 'piscina'
import type { EncodedMeasure } from '../../db/encoding.ts'
import { builtPath } from '../built.ts'
import { limit } from '../limits.ts'
import { WORKER_HEAP } from '../limits.ts'
import type { ParseTask } from './parse-worker.ts'

export type ParserPool = Piscina<ParseTask, EncodedMeasure | null>

// Past this, the one thread that reads git cannot keep the parsers fed.
const MAX_PARSERS = 8
let pool: ParserPool | undefined

/** This thread's parser workers. They start when first asked for, and stay warm for the next job. */
export function parserPool(): ParserPool {
  // A parser's complaint about a bad value would come back as a crash, without its hint.
  limit('parseMs')
  const threads = Math.min(availableParallelism(), MAX_PARSERS)
  return (pool ??= new Piscina({
    filename: builtPath('server', 'parse-worker.js'),
    minThreads: threads,
    maxThreads: threads,
    // Tasks wait in each worker, so that none idles while this thread writes to the database.
    concurrentTasksPerWorker: 4,
    recordTiming: false,
    resourceLimits: WORKER_HEAP,
  }))
}
