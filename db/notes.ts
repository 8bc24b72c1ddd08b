import type { Settings } from '../core/select/settings.ts'
import { write, type Db } from './database.ts'

/** What the user has said of a scan. */
export interface Notes {
  group: string | null
  isKeptFresh: boolean
  /** Its commit when its page was last opened, and the time of that. */
  seenHead: string | null
  seenAtMs: number | null
}

interface Noted {
  repo: { id: number }
  settings: Settings
}

const NO_NOTES: Notes = { group: null, isKeptFresh: false, seenHead: null, seenAtMs: null }

export function readNotes(db: Db, { repo, settings }: Noted): Notes {
  const row = db
    .prepare<[number, string], Omit<Notes, 'isKeptFresh'> & { isKeptFresh: number }>(
      `SELECT group_name AS "group", is_kept_fresh AS isKeptFresh, seen_head AS seenHead, seen_at_ms AS seenAtMs
       FROM scan_notes WHERE repo_id = ? AND settings = ?`,
    )
    .get(repo.id, JSON.stringify(settings))
  return row ? { ...row, isKeptFresh: row.isKeptFresh === 1 } : NO_NOTES
}

export const updateNotes = (db: Db, scan: Noted, changes: Partial<Notes>): Notes =>
  write(db, () => {
    const notes = { ...readNotes(db, scan), ...changes }
    db.prepare('INSERT OR REPLACE INTO scan_notes VALUES (?, ?, ?, ?, ?, ?)').run(
      scan.repo.id,
      JSON.stringify(scan.settings),
      notes.group,
      Number(notes.isKeptFresh),
      notes.seenHead,
      notes.seenAtMs,
    )
    return notes
  })
