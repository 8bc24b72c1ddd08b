/** A ledger outlasts its scans, and marks are read anew by each. So a ledger shows the marks of the scan that asks. */
import type { CommitMarks } from '../core/analysis/agents/incoming.ts'
import type { Db } from './database.ts'

const UNMARKED: CommitMarks = { marks: [], bot: null }

/** By commit. Those with neither a mark nor a bot take no room. */
export function saveMarks(db: Db, scanId: number, marksByCommit: Map<string, CommitMarks>): void {
  const insert = db.prepare('INSERT INTO scan_marks VALUES (?, ?, ?)')
  for (const [commit, { marks, bot }] of marksByCommit)
    if (marks.length > 0 || bot !== null) insert.run(scanId, commit, JSON.stringify({ marks, bot }))
}

export function marksReader(db: Db, scanId: number): (commit: string) => CommitMarks {
  const select = db
    .prepare<[number, string], string>('SELECT marks FROM scan_marks WHERE scan_id = ? AND commit_id = ?')
    .pluck()
  return (commit) => {
    const json = select.get(scanId, commit)
    return json === undefined ? UNMARKED : (JSON.parse(json) as CommitMarks)
  }
}
