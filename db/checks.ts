/** A check stores no result. It only keeps its measures, so that the next one parses nothing but the edit. */
import { write, type Db } from './database.ts'
import { saveRepo, tidy, type Repo } from './repos.ts'
import { isAlive } from './scans.ts'

export const CHECKS_KEPT = { perRepo: 3, inAll: 30 }

/** Gives the id under which the check claims its measures. */
export const beginCheck = (db: Db, repo: Omit<Repo, 'id'>): number =>
  write(db, () => {
    const insert = db.prepare(
      `INSERT INTO scans (repo_id, settings, state, process_id, scanned_at_ms, head, ref_name) VALUES (?, '{}', 'check', ?, ?, '', '')`,
    )
    return Number(insert.run(saveRepo(db, repo), process.pid, Date.now()).lastInsertRowid)
  })

/** Lets go of all but the latest checks, and of those that are still running. */
export function endCheck(db: Db, id: number): void {
  const dropped = write(db, () => {
    db.prepare('UPDATE scans SET process_id = NULL WHERE id = ?').run(id)
    const stale = db
      .prepare<typeof CHECKS_KEPT, { id: number; process_id: number | null; scanned_at_ms: number }>(
        `SELECT id, process_id, scanned_at_ms FROM (
           SELECT id, process_id, scanned_at_ms, row_number() OVER (ORDER BY id DESC) AS age,
             row_number() OVER (PARTITION BY repo_id ORDER BY id DESC) AS age_in_repo
           FROM scans WHERE state = 'check'
         ) WHERE age > @inAll OR age_in_repo > @perRepo`,
      )
      .all(CHECKS_KEPT)
      .filter((row) => !isAlive(row))
    for (const row of stale) db.prepare('DELETE FROM scans WHERE id = ?').run(row.id)
    return stale.length
  })
  if (dropped > 0) tidy(db)
}

export const findRepoId = (db: Db, source: string): number | undefined =>
  db.prepare<[string], number>('SELECT id FROM repos WHERE source = ?').pluck().get(source)
