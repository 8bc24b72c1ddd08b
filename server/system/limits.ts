import { AppError } from '../../core/model/errors.ts'

const MB = 1024 * 1024
// Past this a timer fires at once, and a buffer cannot be inflated in one piece.
const CEILINGS: Partial<Record<LimitName, number>> = { idleMs: 2 ** 31 - 1, objectBytes: 2 ** 31 - 1 }

/** Bounds on what a repository can make us do. Each stands well above real use, and its variable moves it. */
export const LIMITS = {
  memoryBytes: {
    variable: 'SLOPELINE_MAX_MEMORY_BYTES',
    standard: 4096 * MB,
    what: 'bytes of memory for one job',
  },
  packBytes: { variable: 'SLOPELINE_MAX_PACK_BYTES', standard: 1024 * MB, what: 'bytes in one download' },
  objectBytes: {
    variable: 'SLOPELINE_MAX_OBJECT_BYTES',
    standard: 512 * MB,
    what: 'bytes in one git object',
  },
  deltaDepth: { variable: 'SLOPELINE_MAX_DELTA_DEPTH', standard: 10_000, what: 'deltas in one chain' },
  treeDepth: { variable: 'SLOPELINE_MAX_TREE_DEPTH', standard: 256, what: 'nested folders' },
  treeEntries: {
    variable: 'SLOPELINE_MAX_TREE_ENTRIES',
    standard: 1_000_000,
    what: 'files and folders in one commit',
  },
  fileBytes: { variable: 'SLOPELINE_MAX_FILE_BYTES', standard: 2 * MB, what: 'bytes in one source file' },
  parseMs: { variable: 'SLOPELINE_MAX_PARSE_MS', standard: 20_000, what: 'milliseconds to parse one file' },
  idleMs: {
    variable: 'SLOPELINE_MAX_IDLE_MS',
    standard: 60_000,
    what: 'milliseconds of silence from a remote',
  },
  requestBytes: { variable: 'SLOPELINE_MAX_REQUEST_BYTES', standard: MB, what: 'bytes in one request' },
  cacheBytes: { variable: 'SLOPELINE_MAX_CACHE_BYTES', standard: 256 * MB, what: 'bytes of cached measures' },
  refreshMs: {
    variable: 'SLOPELINE_REFRESH_MS',
    standard: 900_000,
    what: 'milliseconds between looks at a scan that is kept up to date',
  },
  queuedJobs: { variable: 'SLOPELINE_MAX_QUEUED_JOBS', standard: 1000, what: 'scans waiting at once' },
}

/** With more, one collection can overshoot the heap so far that the process ends, and not just the worker. */
export const WORKER_HEAP = { maxYoungGenerationSizeMb: 48 }

export type LimitName = keyof typeof LIMITS

export function limit(name: LimitName): number {
  const { variable, standard } = LIMITS[name]
  const text = process.env[variable]
  if (!text) return standard
  if (/^[1-9]\d*$/.test(text)) return Math.min(Number(text), CEILINGS[name] ?? Infinity)
  throw new AppError('bad-input', `${variable} is "${text}", which is not a positive whole number.`, {
    hint: `Set it to a number such as ${standard}, or unset it.`,
  })
}

export function overLimit(name: LimitName, wayRound?: string): AppError {
  const { variable, what } = LIMITS[name]
  return new AppError('limit', `This is past the limit of ${limit(name).toLocaleString('en')} ${what}.`, {
    hint: wayRound ? `${wayRound}, or raise ${variable}.` : `Raise ${variable} to allow more.`,
  })
}

/** Less would not hold a worker's own code. */
const LEAST_HEAP_MB = 64

/** For a worker whose memory grows with a repository. Past it the worker ends, and the process goes on. */
export const jobHeap = (): typeof WORKER_HEAP & { maxOldGenerationSizeMb: number } => ({
  ...WORKER_HEAP,
  maxOldGenerationSizeMb: Math.max(Math.floor(limit('memoryBytes') / MB), LEAST_HEAP_MB),
})

/** The least that was measured, so that no job which would fit is refused. */
const LEAST_BYTES = { ofAFile: 20_000, ofItsSample: 300 }

/** Refuses at the start what would run out of memory at the end. */
export function requireMemoryFor(files: number, samples: number): void {
  if (files * (LEAST_BYTES.ofAFile + samples * LEAST_BYTES.ofItsSample) > limit('memoryBytes'))
    throw overLimit(
      'memoryBytes',
      `It has ${files.toLocaleString('en')} source files. Scan one folder, exclude some, take fewer samples`,
    )
}
