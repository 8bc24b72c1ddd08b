/** What lets a check read only the files that differ from the base of the one before. */
import { engineOf, LANGUAGES } from '../core/facts/languages/index.ts'
import type { PackedPairs } from '../core/rulers/packed-pairs.ts'
import type { SavedCounter } from '../core/rulers/saved-counter.ts'
import type { Db } from './database.ts'
import { DERIVED_VERSION } from './derived.ts'
import { packJson, unpackJson } from './encoding.ts'
import { writeUnderLease, type Lease } from './leases.ts'

const VERSION = `${DERIVED_VERSION} ${engineOf(LANGUAGES.map(({ id }) => id))}`

const bytesOf = (pairs: PackedPairs): Uint8Array => new Uint8Array(pairs.buffer)

// The copy starts at a multiple of eight bytes, which a Buffer need not.
const pairsIn = (bytes: Buffer): PackedPairs => new Float64Array(new Uint8Array(bytes).buffer)

/** Its measures may be deleted at any time, so use it within the same read. */
export function loadLastBase(db: Db, repoId: number, ruler: string): SavedCounter | undefined {
  const row = db
    .prepare<unknown[], Record<'seeds' | 'mentions' | 'rest', Buffer>>(
      'SELECT seeds, mentions, rest FROM last_bases WHERE repo_id = ? AND ruler = ? AND version = ?',
    )
    .get(repoId, ruler, VERSION)
  if (!row) return undefined
  const { copies, repeats, mentions, ...rest } = unpackJson(row.rest) as SavedCounter
  return {
    ...rest,
    copies: { ...copies, seeds: pairsIn(row.seeds) },
    repeats: Float64Array.from(repeats),
    mentions: { ...mentions, fileCounts: pairsIn(row.mentions) },
  }
}

export function saveLastBase(db: Db, lease: Lease, ruler: string, counter: SavedCounter): void {
  const { seeds, ...copies } = counter.copies
  const { fileCounts, ...mentions } = counter.mentions
  const rest = packJson({ ...counter, copies, repeats: [...counter.repeats], mentions })
  const insert = db.prepare('INSERT OR REPLACE INTO last_bases VALUES (?, ?, ?, ?, ?, ?)')
  writeUnderLease(db, lease, () =>
    insert.run(lease.repoId, ruler, VERSION, bytesOf(seeds), bytesOf(fileCounts), rest),
  )
}
