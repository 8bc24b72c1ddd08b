import { deltaOf, isPartial, type LedgerEntry } from '../core/analysis/ledger/entry.ts'
import { disputedParts } from '../core/facts/languages/engines.ts'
import { engineOf, LANGUAGES } from '../core/facts/languages/index.ts'
import type { Totals } from '../core/model/counts.ts'
import type { Db } from './database.ts'
import { packJson, unpackLedgerEntry } from './encoding.ts'
import { deletedMeanwhile, writeUnderLease, type Lease } from './leases.ts'
import { marksReader } from './marks.ts'
import { hasScan, type Scan } from './scans.ts'

/** Scans of one repository that have the same ledger key share a ledger, so it outlasts a rescan and serves every range. */
type Owner = Pick<Scan, 'id' | 'repo' | 'facts' | 'engine'>

const OF_LEDGER = 'FROM ledger_commits WHERE repo_id = ? AND ledger_key = ?'

const keyOf = ({ repo, facts }: Owner): [number, string] => [repo.id, facts.ruler]

const agrees = (engine: string, other: string): boolean => disputedParts(engine, [other]).length === 0

/** Stores entries, and keeps the measures that their movers are read from. A baseline replaces nothing. */
export function saveLedgerEntries(db: Db, lease: Lease, owner: Owner, entries: LedgerEntry[]): void {
  const remove = db.prepare(`DELETE ${OF_LEDGER} AND commit_id = ?`)
  const insert = db.prepare('INSERT OR IGNORE INTO ledger_commits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)')
  const keep = db.prepare('INSERT OR IGNORE INTO ledger_measures VALUES (?, ?)')
  writeUnderLease(db, lease, () => {
    // The lease is on the repository, which outlasts a deleted scan if it has another.
    if (!hasScan(db, owner.id)) throw deletedMeanwhile()
    for (const entry of entries) {
      const key = [...keyOf(owner), entry.commit]
      const edits = [entry, ...(entry.merged ?? [])].flatMap((change) => change.edits)
      const files = edits.flatMap(({ before, after }) => [before ?? [], after ?? []].flat())
      const engine = engineOf(files.map(({ language }) => language))
      const deltas = entry.previous === null ? null : JSON.stringify(deltaOf(entry))
      if (deltas) remove.run(key)
      const { lastInsertRowid: id } = insert.run(
        key,
        Number(isPartial(entry)),
        packJson(entry),
        engine,
        deltas,
      )
      for (const { measureId } of files) keep.run(id, measureId)
    }
  })
}

export const hasLedger = (db: Db, owner: Owner): boolean =>
  db.prepare(`SELECT 1 ${OF_LEDGER}`).get(keyOf(owner)) !== undefined

/** An entry that another engine counted would not add up to the scan, so it is passed over. */
export function ledgerReader(db: Db, owner: Owner): (commit: string) => LedgerEntry | undefined {
  const select = db.prepare<unknown[], { entry: Buffer; engine: string }>(
    `SELECT entry, engine ${OF_LEDGER} AND commit_id = ?`,
  )
  const marksOf = owner.facts.marksVersion === undefined ? undefined : marksReader(db, owner.id)
  return (commit) => {
    const row = select.get(keyOf(owner), commit)
    if (!row || !agrees(row.engine, owner.engine)) return undefined
    const entry = unpackLedgerEntry(row.entry)
    return { ...entry, incoming: { ...entry.incoming, ...marksOf?.(commit) } }
  }
}

/** The commits that need no scoring again. One with a file past a limit does, since the limit may have been raised. */
export function scoredCommits(db: Db, owner: Owner): Set<string> {
  const current = engineOf(LANGUAGES.map(({ id }) => id))
  const rows = db
    .prepare<unknown[], { commit_id: string; engine: string }>(
      `SELECT commit_id, engine ${OF_LEDGER} AND deltas IS NOT NULL AND NOT is_partial`,
    )
    .all(keyOf(owner))
  return new Set(rows.filter(({ engine }) => agrees(engine, current)).map((row) => row.commit_id))
}

/** One for each commit of a repository that a ledger has scored. Of several, the one stored last is taken. */
export const loadLedgerDeltas = (db: Db, source: string): Partial<Totals>[] =>
  db
    .prepare<[string], string>(
      `SELECT deltas FROM ledger_commits WHERE id IN (
         SELECT max(ledger_commits.id) FROM ledger_commits JOIN repos ON repos.id = repo_id
         WHERE source = ? AND deltas IS NOT NULL GROUP BY commit_id
       )`,
    )
    .pluck()
    .all(source)
    .map((deltas) => JSON.parse(deltas) as Partial<Totals>)
