import type { Dismissal } from '../core/detectors/alerts.ts'
import { write, type Db } from './database.ts'

export const listDismissals = (db: Db, repoId: number): Dismissal[] =>
  db
    .prepare<[number], Dismissal>('SELECT kind, subject, reason FROM dismissals WHERE repo_id = ?')
    .all(repoId)

/** Dismisses these subjects for a reason, or with a null reason brings them back. */
export function setDismissal(
  db: Db,
  repoId: number,
  kind: string,
  subjects: string[],
  reason: string | null,
): void {
  const insert = db.prepare('INSERT OR REPLACE INTO dismissals VALUES (?, ?, ?, ?, ?)')
  const remove = db.prepare('DELETE FROM dismissals WHERE repo_id = ? AND kind = ? AND subject = ?')
  write(db, () => {
    for (const subject of subjects) {
      if (reason === null) remove.run(repoId, kind, subject)
      else insert.run(repoId, kind, subject, reason, Date.now())
    }
    // A summary counts the open alerts.
    db.prepare(
      "DELETE FROM derived WHERE name LIKE 'summary %' AND scan_id IN (SELECT id FROM scans WHERE repo_id = ?)",
    ).run(repoId)
  })
}
