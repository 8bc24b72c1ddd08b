import { availableParallelism } from 'node:os'
import { setFlagsFromString } from 'node:v8'
import { Piscina } from 'piscina'
import type { EncodedMeasure } from '../../../db/encoding.ts'
import { WORKER_HEAP } from '../../system/limits.ts'
import { builtPath } from '../../system/build.ts'
import type { ParseTask } from './parse-worker.ts'

export type ParserPool = Piscina<ParseTask, EncodedMeasure | null>

/** How many files one job has with the parsers at a time. */
export const FILES_IN_FLIGHT = 48
// Past this, the one thread that reads git cannot keep the parsers fed.
const MAX_PARSERS = 8
const MOST_MEASURED_HERE = 4
let pool: ParserPool | undefined
let measuredHere = 0

/** This thread's parser workers. They start when first asked for, and stay warm for the next job. */
export function parserPool(): ParserPool {
  pool ??= startPool()
  return pool
}

/** Null when parsing took too long. A few files, as after one edit, are measured sooner than a worker can start. */
export async function measureFile(task: ParseTask): Promise<EncodedMeasure | null> {
  if (pool || measuredHere >= MOST_MEASURED_HERE) return parserPool().run(task)
  measuredHere++
  return (await import('./parse-worker.ts')).default(task)
}

/** Gives the workers' memory back. The next file starts them again. */
export async function stopParsers(): Promise<void> {
  const running = pool
  pool = undefined
  await running?.destroy()
}

function startPool(): ParserPool {
  // Each worker optimises hundreds of small rules. With less inlining they run as fast, and compile sooner.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=150')
  // A large tree outlives a collection or two, and V8 would conclude that all trees belong in the old generation.
  setFlagsFromString('--no-allocation-site-pretenuring')
  // Left to itself, V8 lets a heap grow to four times what is live in it.
  setFlagsFromString('--heap-growing-percent=20')
  const threads = Math.min(availableParallelism(), MAX_PARSERS)
  return new Piscina({
    filename: builtPath('server', 'parse-worker.js'),
    minThreads: threads,
    maxThreads: threads,
    // Tasks wait in the workers, so that none idles while this thread walks history or writes to the database.
    concurrentTasksPerWorker: FILES_IN_FLIGHT,
    recordTiming: false,
    resourceLimits: WORKER_HEAP,
  })
}
