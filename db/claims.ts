/** A check, an inspection and a ledger store no scan. Each has an unlisted row that only claims its measures. */
import { write, type Db } from './database.ts'
import { deleteUnattended, type ProcessRow } from './process.ts'
import { saveRepo, tidy, type Repo } from './repos.ts'

export const CHECKS_KEPT = { perRepo: 3, inAll: 30 }

/** Gives the id to claim them under. */
export const beginClaim = (db: Db, repo: Omit<Repo, 'id'>): number =>
  write(db, () => {
    const insert = db.prepare(
      `INSERT INTO scans (repo_id, settings, state, process_id, scanned_at_ms, head, ref_name) VALUES (?, '{}', 'check', ?, ?, '', '')`,
    )
    return Number(insert.run(saveRepo(db, repo), process.pid, Date.now()).lastInsertRowid)
  })

/** The latest checks keep their measures, so that the next one parses nothing but the edit. */
export function endCheck(db: Db, id: number): void {
  const dropped = write(db, () => {
    db.prepare('UPDATE scans SET process_id = NULL WHERE id = ?').run(id)
    const stale = db
      .prepare<typeof CHECKS_KEPT, ProcessRow>(
        `SELECT id, process_id, scanned_at_ms FROM (
           SELECT id, process_id, scanned_at_ms, row_number() OVER (ORDER BY id DESC) AS age,
             row_number() OVER (PARTITION BY repo_id ORDER BY id DESC) AS age_in_repo
           FROM scans WHERE state = 'check'
         ) WHERE age > @inAll OR age_in_repo > @perRepo`,
      )
      .all(CHECKS_KEPT)
    return deleteUnattended(db, stale)
  })
  if (dropped > 0) tidy(db)
}
