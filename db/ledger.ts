import { deltaOf, isPartial, type Deltas, type LedgerEntry } from '../core/analysis/ledger/entry.ts'
import { write, type Db } from './database.ts'
import { packJson, unpackLedgerEntry } from './encoding.ts'
import type { Scan } from './scans.ts'

/** Scans of one repository that count alike share a ledger, so it outlasts a rescan and serves every range. */
type Owner = Pick<Scan, 'repo' | 'facts'>

/** Stores entries, and claims the measures that their movers are read from. A baseline replaces nothing. */
export function saveLedgerEntries(db: Db, { repo, facts }: Owner, entries: LedgerEntry[]): void {
  const remove = db.prepare('DELETE FROM ledger_commits WHERE repo_id = ? AND ruler = ? AND commit_id = ?')
  const insert = db.prepare('INSERT OR IGNORE INTO ledger_commits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)')
  const claim = db.prepare('INSERT OR IGNORE INTO ledger_measures VALUES (?, ?)')
  write(db, () => {
    for (const entry of entries) {
      const key = [repo.id, facts.ruler, entry.commit]
      const { size, flaggedLines, highCcMass } = deltaOf(entry)
      const deltas = entry.previous === null ? [null, null, null] : [size, flaggedLines, highCcMass]
      if (entry.previous !== null) remove.run(key)
      const { lastInsertRowid: id } = insert.run(key, Number(isPartial(entry)), deltas, packJson(entry))
      for (const file of entry.edits.flatMap(({ before, after }) => [before, after]))
        if (file) claim.run(id, file.measureId)
    }
  })
}

export const hasLedger = (db: Db, { repo, facts }: Owner): boolean =>
  db.prepare('SELECT 1 FROM ledger_commits WHERE repo_id = ? AND ruler = ?').get(repo.id, facts.ruler) !==
  undefined

export function ledgerReader(db: Db, { repo, facts }: Owner): (commit: string) => LedgerEntry | undefined {
  const select = db
    .prepare<unknown[], Buffer>(
      'SELECT entry FROM ledger_commits WHERE repo_id = ? AND ruler = ? AND commit_id = ?',
    )
    .pluck()
  return (commit) => {
    const stored = select.get(repo.id, facts.ruler, commit)
    return stored && unpackLedgerEntry(stored)
  }
}

/** The commits that need no scoring again. One with a file past a limit does, since the limit may have been raised. */
export const scoredCommits = (db: Db, { repo, facts }: Owner): Set<string> =>
  new Set(
    db
      .prepare<unknown[], string>(
        'SELECT commit_id FROM ledger_commits WHERE repo_id = ? AND ruler = ? AND delta_loc IS NOT NULL AND NOT is_partial',
      )
      .pluck()
      .all(repo.id, facts.ruler),
  )

/** One for each commit of a repository that a ledger has scored. Where several have, the latest speaks. */
export const storedLedgerDeltas = (db: Db, source: string): Deltas[] =>
  db
    .prepare<[string], Deltas>(
      `SELECT delta_loc AS deltaLoc, delta_flagged_lines AS deltaFlaggedLines, delta_high_cc_mass AS deltaHighCcMass
       FROM ledger_commits WHERE id IN (
         SELECT max(ledger_commits.id) FROM ledger_commits JOIN repos ON repos.id = repo_id
         WHERE source = ? AND delta_loc IS NOT NULL GROUP BY commit_id
       )`,
    )
    .all(source)
