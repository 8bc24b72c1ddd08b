/** Stored source lasts as long as a scan, a ledger or the cache refers to it. */
import { clearCache, trimCache } from './cache.ts'
import { waitingAtMost, write, type Db } from './database.ts'
import type { Lease } from './leases.ts'

/** A cache that has only skipped files, as after a scan that found nothing to score, is no reason to keep one. */
const DELETE_EMPTY_REPOS = `DELETE FROM repos WHERE id NOT IN (SELECT repo_id FROM scans)
  AND id NOT IN (SELECT repo_id FROM leases)
  AND NOT EXISTS (SELECT 1 FROM cached_files WHERE repo_id = repos.id AND grammar <> '')`

/** Deletes a repository with its scans and its stored source. False if there is none. */
export const deleteRepo = (db: Db, id: number): boolean =>
  wipe(db, () => db.prepare('DELETE FROM repos WHERE id = ?').run(id).changes > 0)

/**
 * Deletes a scan in any state, with its rescans and its repository's cache, and the repository if it has no other.
 * False if there is none.
 */
export const deleteScan = (db: Db, id: number): boolean =>
  wipe(db, () => {
    const repoId = db.prepare<[number], number>('SELECT repo_id FROM scans WHERE id = ?').pluck().get(id)
    if (repoId === undefined) return false
    const withRescans = `FROM scans WHERE id = @id OR
      (repo_id, settings) = (SELECT repo_id, settings FROM scans WHERE id = @id AND state = 'done') AND view_url IS NULL`
    db.prepare(`DELETE FROM leases WHERE id IN (SELECT lease_id ${withRescans})`).run({ id })
    db.prepare(`DELETE ${withRescans}`).run({ id })
    db.prepare('DELETE FROM repos WHERE id = ? AND id NOT IN (SELECT repo_id FROM scans)').run(repoId)
    clearCache(db, repoId)
    return true
  })

/** Deletes what checks and the like have stored of a repository, and none of its scans. False if there is none. */
export const deleteCache = (db: Db, repoId: number): boolean =>
  wipe(db, () => {
    clearCache(db, repoId)
    return db.prepare('SELECT 1 FROM repos WHERE id = ?').get(repoId) !== undefined
  })

export function deleteUnfinishedScan(db: Db, { id }: Lease): void {
  db.prepare('DELETE FROM scans WHERE lease_id = ?').run(id)
}

/** Ends a job. A scan that it did not finish is deleted, and what it measured stays in the cache. */
export function releaseLease(db: Db, lease: Lease, maxCacheBytes: number): void {
  write(db, () => {
    deleteUnfinishedScan(db, lease)
    db.prepare('DELETE FROM leases WHERE id = ?').run(lease.id)
    if (trimCache(db, maxCacheBytes)) deleteUnreferenced(db)
    else db.exec(DELETE_EMPTY_REPOS)
  })
}

/** Within a transaction. Deletes what nothing refers to any more, and gives the space back. */
export function deleteUnreferenced(db: Db): void {
  db.exec(`
    ${DELETE_EMPTY_REPOS};
    DELETE FROM scan_notes WHERE (repo_id, settings) NOT IN (SELECT repo_id, settings FROM scans);
    DELETE FROM ledger_commits
      WHERE (repo_id, ledger_key) NOT IN (SELECT repo_id, facts ->> 'ruler' FROM scans WHERE state = 'done');
    DELETE FROM measures WHERE id NOT IN (SELECT measure_id FROM scan_measures)
      AND id NOT IN (SELECT measure_id FROM ledger_measures)
      AND NOT EXISTS (
        SELECT 1 FROM cached_files AS file
        WHERE (file.blob_id, file.grammar, file.engine) = (measures.blob_id, measures.grammar, measures.engine)
      );
    DELETE FROM blobs WHERE id NOT IN (SELECT blob_id FROM measures);
    PRAGMA incremental_vacuum;
  `)
}

/** Deletes rows and the source that only they needed, all or nothing. */
function wipe<Result>(db: Db, deleteRows: () => Result): Result {
  const result = write(db, () => {
    const deleted = deleteRows()
    deleteUnreferenced(db)
    return deleted
  })
  // Until the log is folded in, deleted source stays in it and the file keeps its size. It must not wait for readers.
  waitingAtMost(db, 0, () => db.pragma('wal_checkpoint(TRUNCATE)'))
  return result
}
