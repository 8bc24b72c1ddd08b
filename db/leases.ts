/** Every running job holds a lease. It keeps what the job uses from being deleted, and tells whether it still runs. */
import { uptime } from 'node:os'
import { AppError, systemCodeOf } from '../core/model/errors.ts'
import { write, type Db } from './database.ts'
import { findRepoId, addRepo, type Repo } from './repos.ts'

export interface Lease {
  /** Later leases have higher ids, and none is used twice. */
  id: number
  repoId: number
}

interface LeaseRow {
  id: number
  process_id: number
  started_at_ms: number
}

const CLOCK_SLACK_MS = 2000

/** A known repository keeps its location, since the one given has not been tried yet. */
export const takeLease = (db: Db, repo: Omit<Repo, 'id'>): Lease =>
  write(db, () => {
    const repoId = findRepoId(db, repo.source) ?? addRepo(db, repo)
    const insert = db.prepare('INSERT INTO leases VALUES (NULL, ?, ?, ?)')
    return { id: Number(insert.run(repoId, process.pid, Date.now()).lastInsertRowid), repoId }
  })

export const hasLease = (db: Db, { id }: Lease): boolean =>
  db.prepare('SELECT 1 FROM leases WHERE id = ?').get(id) !== undefined

/** Deleting a repository or a scan takes away the leases of its jobs, which may then store nothing more. */
export const writeUnderLease = <Result>(db: Db, lease: Lease, work: () => Result): Result =>
  write(db, () => {
    if (hasLease(db, lease)) return work()
    throw deletedMeanwhile()
  })

export const deletedMeanwhile = (): AppError =>
  new AppError('cancelled', 'The repository or the scan was deleted while it was being scanned.', {
    hint: 'Scan it again to bring it back.',
  })

/** As a JSON array, for `json_each`. */
export const liveLeaseIds = (db: Db): string =>
  JSON.stringify(
    db
      .prepare<[], LeaseRow>('SELECT * FROM leases')
      .all()
      .filter(isAlive)
      .map(({ id }) => id),
  )

/** A process that was killed leaves its leases behind. */
export function deleteDeadLeases(db: Db): void {
  db.prepare('DELETE FROM leases WHERE id NOT IN (SELECT value FROM json_each(?))').run(liveLeaseIds(db))
}

/** Process ids are reused, after a restart of the machine and always in a container. */
function isAlive({ process_id: processId, started_at_ms: startedAtMs }: LeaseRow): boolean {
  const upSeconds = processId === process.pid ? process.uptime() : uptime()
  if (startedAtMs < Date.now() - upSeconds * 1000 - CLOCK_SLACK_MS) return false
  try {
    // Signal 0 sends nothing: it only asks whether the process exists.
    return process.kill(processId, 0)
  } catch (error) {
    return systemCodeOf(error) === 'EPERM'
  }
}
