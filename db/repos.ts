import { write, type Db } from './database.ts'
import { dropUnclaimed } from './measures.ts'
import { deleteUnattended, type ProcessRow } from './process.ts'

export interface Repo {
  id: number
  /** The normalised URL or the absolute path, which is its identity. */
  source: string
  /** What to open or fetch. */
  location: string
  name: string
}

/** Gives the repository's id, adding it if it is new. */
export const saveRepo = (db: Db, repo: Omit<Repo, 'id'>): number =>
  db
    .prepare<Omit<Repo, 'id'>, number>(
      `INSERT INTO repos (source, location, name) VALUES (@source, @location, @name)
       ON CONFLICT (source) DO UPDATE SET location = excluded.location RETURNING id`,
    )
    .pluck()
    .get(repo) as number

export const findRepoId = (db: Db, source: string): number | undefined =>
  db.prepare<[string], number>('SELECT id FROM repos WHERE source = ?').pluck().get(source)

/** Deletes a repository with its scans and its stored source. Gives its source, if there was one. */
export function deleteRepo(db: Db, id: number): string | undefined {
  const source = db
    .prepare<[number], string>('DELETE FROM repos WHERE id = ? RETURNING source')
    .pluck()
    .get(id)
  tidy(db)
  return source
}

/** Drops whatever no scan refers to any more. */
export function tidy(db: Db): void {
  write(db, () => {
    dropAbandonedClaims(db)
    db.exec(`
      DELETE FROM repos WHERE id NOT IN (SELECT repo_id FROM scans);
      DELETE FROM ledger_commits
        WHERE (repo_id, ruler) NOT IN (SELECT repo_id, facts ->> 'ruler' FROM scans WHERE state = 'done');
    `)
    dropUnclaimed(db)
  })
  // Until the log is folded in, deleted source stays in it and the file keeps its size. It must not wait for readers.
  const timeout = db.pragma('busy_timeout', { simple: true }) as number
  db.pragma('busy_timeout = 0')
  db.pragma('wal_checkpoint(TRUNCATE)')
  db.pragma(`busy_timeout = ${timeout}`)
}

/** No page lists a claim, so one whose process was killed would hold its source for good. */
function dropAbandonedClaims(db: Db): void {
  const unended = db.prepare<[], ProcessRow>(
    "SELECT id, process_id, scanned_at_ms FROM scans WHERE state = 'check' AND process_id IS NOT NULL",
  )
  deleteUnattended(db, unended.all())
}
