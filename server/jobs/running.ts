/** What every job does first and last. */
import { write, type Db } from '../../db/database.ts'
import { releaseLease } from '../../db/deletion.ts'
import { takeLease, type Lease } from '../../db/leases.ts'
import { saveRepo } from '../../db/repos.ts'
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

interface Run extends Omit<JobContext, 'lease'> {
  source: Source
}

export async function withLease<Result>(
  { db, source, watcher }: Run,
  work: (job: JobContext) => Promise<Result>,
): Promise<Result> {
  const maxCacheBytes = limit('cacheBytes')
  const lease = write(db, () => takeLease(db, saveRepo(db, repoOf(source))))
  try {
    watcher.onLease?.(lease.id)
    return await work({ db, lease, watcher })
  } finally {
    releaseLease(db, lease.id, maxCacheBytes)
  }
}

/** Opens a target, downloading it if it is remote, and works on its history under a lease. */
export async function withHistory<Result>(
  run: Run & { target: Target },
  work: (job: JobContext, history: GitHistory) => Promise<Result>,
): Promise<Result> {
  // The parsers start up while the repository is being opened.
  parserPool()
  const repository = await run.target.open()
  try {
    const history = new GitHistory(repository, (done) => run.watcher.report({ phase: 'history', done }))
    return await withLease(run, (job) => work(job, history))
  } finally {
    repository.close()
  }
}
