/** Work on a target holds a row of the database from start to end, under which it claims its measures. */
import { systemCodeOf } from '../../core/model/errors.ts'
import { beginClaim } from '../../db/claims.ts'
import type { Db } from '../../db/database.ts'
import { beginScan, deletedMeanwhile, deleteScan } from '../../db/scans.ts'
import type { Repository } from '../sources/git/objects.ts'
import { repoOf, type Source } from '../sources/git/source.ts'
import { parserPool } from './parser/pool.ts'
import type { Target } from './target.ts'
import type { Watcher } from './watcher.ts'

interface Run {
  db: Db
  source: Source
  target: Target
  watcher: Watcher
}

type Work<Result> = (runningId: number, repository: Repository) => Promise<Result>

/** The work must finish the scan. If the process ends first, the scan is listed as interrupted. */
export function asScan<Result>(run: Run, work: Work<Result>): Promise<Result> {
  const { settings, refName } = run.target
  return underRow(run, work, ({ head }) =>
    beginScan(run.db, repoOf(run.source), { settings, refName, head, scannedAtMs: Date.now() }),
  )
}

/** The row is never listed, and is gone afterwards. */
export function asClaim<Result>(run: Run, work: Work<Result>): Promise<Result> {
  const workThenRelease: Work<Result> = async (runningId, repository) => {
    const result = await work(runningId, repository)
    deleteScan(run.db, runningId)
    return result
  }
  return underRow(run, workThenRelease, () => beginClaim(run.db, repoOf(run.source)))
}

/** The row is deleted again if the work fails. */
async function underRow<Result>(
  { db, target, watcher }: Run,
  work: Work<Result>,
  begin: (repository: Repository) => number,
): Promise<Result> {
  // The parsers start up while the repository is being opened.
  parserPool()
  const repository = await target.open()
  let runningId: number | undefined
  try {
    runningId = begin(repository)
    watcher.onBegin?.(runningId)
    return await work(runningId, repository)
  } catch (error) {
    if (runningId !== undefined) deleteScan(db, runningId)
    throw systemCodeOf(error) === 'SQLITE_CONSTRAINT_FOREIGNKEY' ? deletedMeanwhile() : error
  } finally {
    repository.close()
  }
}
