import Database from 'better-sqlite3'
import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { AppError, messageOf, systemCodeOf } from '../core/model/errors.ts'
import { MIGRATIONS } from './migrations.ts'

export type Db = Database.Database

/** "SLOP", in the file's header. It tells our databases from other programs'. */
const APPLICATION_ID = 0x534c4f50
const BUSY_TIMEOUT_MS = 60_000
const RETRY_MS = 10
const OTHER_FILE = 'choose another file with --db'

/** A database that is gone once it is closed. */
export const IN_MEMORY = ':memory:'

/** Opens the database, creating or upgrading it as needed. A file that is not ours is left untouched. */
export function openDatabase(path: string): Db {
  let db: Db | undefined
  try {
    if (path !== IN_MEMORY) createIfAbsent(path)
    db = new Database(path, { timeout: BUSY_TIMEOUT_MS })
    prepare(db)
    return db
  } catch (cause) {
    db?.close()
    throw cause instanceof AppError ? cause : cannotOpen(path, cause)
  }
}

function cannotOpen(path: string, cause: unknown): AppError {
  const reason = messageOf(cause)
  if (systemCodeOf(cause) === 'ERR_DLOPEN_FAILED' || reason.includes('better_sqlite3.node')) {
    const message = `SQLite's compiled module is missing, or was not built for this Node (${process.version}).`
    return new AppError('database', message, {
      hint: 'Run `npm rebuild better-sqlite3 --ignore-scripts=false` in the folder where Slopeline is installed.',
      cause,
    })
  }
  return new AppError('database', `${path} cannot be opened as a Slopeline database: ${reason}.`, {
    hint: `Check the path, its permissions and the room on its disk, or ${OTHER_FILE}.`,
    cause,
  })
}

export async function withDatabase<Result>(
  path: string,
  work: (db: Db) => Result | Promise<Result>,
): Promise<Result> {
  const db = openDatabase(path)
  try {
    return await work(db)
  } finally {
    db.close()
  }
}

/** Takes the write lock at the start, since a reader that turns writer fails rather than waits. */
export const write = <Result>(db: Db, work: () => Result): Result => db.transaction(work).immediate()

/** Reads from one state of the database, whatever another process writes meanwhile. */
export const read = <Result>(db: Db, work: () => Result): Result => db.transaction(work).deferred()

/** Runs work that gives up on a lock after this long, in place of the usual minute. */
export function waitingAtMost<Result>(db: Db, ms: number, work: () => Result): Result {
  db.pragma(`busy_timeout = ${ms}`)
  try {
    return work()
  } finally {
    db.pragma(`busy_timeout = ${BUSY_TIMEOUT_MS}`)
  }
}

/** Waits for the write lock to be free without holding up this thread, as a write itself would. */
export async function untilWritable(db: Db): Promise<void> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS
  for (;;) {
    try {
      waitingAtMost(db, 0, () => write(db, () => undefined))
      return
    } catch (error) {
      if (systemCodeOf(error) !== 'SQLITE_BUSY' || Date.now() > deadline) throw error
    }
    await setTimeout(RETRY_MS)
  }
}

/** Changes with every write, by this connection or any other. */
export const readWriteCounts = (db: Db): unknown[] => [
  db.pragma('data_version', { simple: true }),
  db.prepare('SELECT total_changes()').pluck().get(),
]

// Closing a descriptor drops every lock that this process holds on the file, so an existing one is never opened here.
function createIfAbsent(path: string): void {
  // It holds private source code, so only its owner may read it.
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600))
}

function prepare(db: Db): void {
  const version = read(db, () => checkedVersion(db))
  if (version === 0) db.pragma('auto_vacuum = INCREMENTAL')
  switchToWal(db)
  db.pragma('synchronous = NORMAL')
  db.pragma('foreign_keys = ON')
  db.pragma('secure_delete = ON')
  if (version === MIGRATIONS.length) return
  write(db, () => {
    // Another process may have migrated while we waited for the lock.
    for (const migration of MIGRATIONS.slice(checkedVersion(db))) db.exec(migration)
    db.pragma(`application_id = ${APPLICATION_ID}`)
    db.pragma(`user_version = ${MIGRATIONS.length}`)
  })
}

/** SQLite fails at once, whatever its timeout, when two processes make this switch on a new file together. */
function switchToWal(db: Db): void {
  for (let waitedMs = 0; ; waitedMs += RETRY_MS) {
    try {
      db.pragma('journal_mode = WAL')
      return
    } catch (error) {
      if (systemCodeOf(error) !== 'SQLITE_BUSY' || waitedMs >= BUSY_TIMEOUT_MS) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS)
    }
  }
}

function checkedVersion(db: Db): number {
  const version = db.pragma('user_version', { simple: true }) as number
  const isOurs = db.pragma('application_id', { simple: true }) === APPLICATION_ID
  if (!isOurs && (version !== 0 || db.prepare('SELECT 1 FROM sqlite_schema').get())) {
    throw new AppError('database', `${db.name} is another program's database.`, {
      hint: `It was left as it is; ${OTHER_FILE}.`,
    })
  }
  if (version > MIGRATIONS.length) {
    throw new AppError(
      'database',
      `${db.name} was written by a newer Slopeline (format ${version}; this one reads up to ${MIGRATIONS.length}).`,
      { hint: `Upgrade Slopeline, or ${OTHER_FILE}.` },
    )
  }
  return version
}
