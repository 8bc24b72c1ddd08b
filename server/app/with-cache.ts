import { AppError, systemCodeOf, type Notice } from '../../core/model/errors.ts'
import { IN_MEMORY, withDatabase } from '../../db/database.ts'
import { takeLease } from '../../db/leases.ts'
import { withLease, type JobContext } from '../jobs/running.ts'
import type { Watcher } from '../jobs/watcher.ts'
import { repoOf, type Source } from '../sources/git/source.ts'
import { databasePath } from '../system/paths.ts'

const UNWRITABLE = /^(E[A-Z]+$|SQLITE_(READONLY|CANTOPEN|FULL|IOERR))/

/**
 * Runs work that stores nothing but cache. Where the data folder cannot be written, as in an agent's sandbox,
 * it runs without. A database that the user chose must work.
 */
export async function withCache<Result extends { warnings: Notice[] }>(
  dbPath: string,
  source: Source,
  watcher: Watcher,
  work: (job: JobContext) => Promise<Result>,
): Promise<Result> {
  const runIn = (path: string): Promise<Result> =>
    withDatabase(path, (db) => withLease({ db, lease: takeLease(db, repoOf(source)), watcher }, work))
  try {
    return await runIn(dbPath)
  } catch (error) {
    const cause = error instanceof AppError && error.code === 'database' ? error.cause : error
    if (dbPath !== databasePath('') || !UNWRITABLE.test(systemCodeOf(cause))) throw error
    const result = await runIn(IN_MEMORY)
    const warning = {
      message: `This ran without the cache, dismissals or ledger, because ${dbPath} cannot be written (${systemCodeOf(cause)}).`,
      hint: 'To keep a cache, name a writable file with --db or SLOPELINE_DB.',
    }
    return { ...result, warnings: [warning, ...result.warnings] }
  }
}
