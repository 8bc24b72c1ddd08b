/** Every way in which Slopeline declines to go on. Anything else that is thrown is a bug. */
export type ErrorCode =
  | 'bad-input'
  | 'bad-config'
  | 'not-found'
  | 'forbidden'
  | 'not-a-repository'
  | 'not-git'
  | 'unreachable'
  | 'access-denied'
  | 'unknown-ref'
  | 'no-commits'
  | 'no-source'
  | 'unsupported-language'
  | 'empty-range'
  | 'needs-rescan'
  | 'missing-object'
  | 'corrupt-repository'
  | 'limit'
  | 'database'
  | 'cannot-listen'
  | 'cancelled'
  | 'internal'

/** What a user is told of a failure or a warning. */
export interface Notice {
  /** The cause. */
  message: string
  /** The next step. */
  hint: string
}

/** A failure as plain data, so that it can cross threads and HTTP. */
export interface Problem extends Notice {
  code: ErrorCode
}

/** The failure of one source among several. */
export interface Failure extends Problem {
  source: string
}

export class AppError extends Error implements Problem {
  readonly code: ErrorCode
  readonly hint: string

  constructor(code: ErrorCode, message: string, { hint, cause }: { hint: string; cause?: unknown }) {
    super(message, { cause })
    this.code = code
    this.hint = hint
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** The `code` that Node and SQLite put on their errors, or an empty string. */
export const systemCodeOf = (error: unknown): string =>
  error instanceof Error && 'code' in error ? String(error.code) : ''

const OUT_OF_ADDRESS_SPACE = /WebAssembly.*(could not allocate|out of memory)|Array buffer allocation failed/i

export function problemOf(error: unknown): Problem {
  if (error instanceof AppError) return { code: error.code, message: error.message, hint: error.hint }
  if (systemCodeOf(error).startsWith('SQLITE_')) {
    return {
      code: 'database',
      message: `The database could not be used: ${messageOf(error)}.`,
      hint: 'Check that its disk has room and that the file is writable, or choose another file with --db.',
    }
  }
  if (systemCodeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY') {
    return {
      code: 'limit',
      message: 'A worker ran out of memory.',
      hint: 'Exclude the largest files, scan one folder, or raise SLOPELINE_MAX_MEMORY_BYTES.',
    }
  }
  if (OUT_OF_ADDRESS_SPACE.test(messageOf(error))) {
    return {
      code: 'limit',
      message: 'The system refused to reserve memory, as it does under `ulimit -v`.',
      hint: 'Each parser reserves about 10 GB of addresses and uses few. Lift the limit, or set NODE_OPTIONS=--disable-wasm-trap-handler.',
    }
  }
  return {
    code: 'internal',
    message: `Something went wrong inside Slopeline: ${messageOf(error)}`,
    hint: 'Try again. If it happens again, please report it with the repository and this message.',
  }
}
