/** What every job does first and last. */
import type { Db } from '../../db/database.ts'
import { releaseLease } from '../../db/deletion.ts'
import { writeUnderLease, type Lease } from '../../db/leases.ts'
import { updateRepo } from '../../db/repos.ts'
import { GitHistory } from '../sources/git/history.ts'
import { repoOf, type Source } from '../sources/git/source.ts'
import { limit } from '../system/limits.ts'
import { parserPool } from './parser/pool.ts'
import type { Target } from './target.ts'
import type { Watcher } from './watcher.ts'

export interface JobContext {
  db: Db
  lease: Lease
  watcher: Watcher
}

/** Releases the job's lease when the work ends, however it ends. */
export async function withLease<Result>(
  job: JobContext,
  work: (job: JobContext) => Promise<Result>,
): Promise<Result> {
  const maxCacheBytes = limit('cacheBytes')
  try {
    return await work(job)
  } finally {
    releaseLease(job.db, job.lease, maxCacheBytes)
  }
}

/** Opens a target, downloading it if it is remote, and works on its history. */
export async function withHistory<Result>(
  { db, lease, watcher }: JobContext,
  source: Source,
  target: Target,
  work: (history: GitHistory) => Promise<Result>,
): Promise<Result> {
  // The parsers start up while the repository is being opened.
  parserPool()
  const repository = await target.open()
  try {
    // This location is now known to work.
    writeUnderLease(db, lease, () => updateRepo(db, { ...repoOf(source), id: lease.repoId }))
    return await work(new GitHistory(repository, (done) => watcher.report({ phase: 'history', done })))
  } finally {
    repository.close()
  }
}
