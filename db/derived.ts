import { systemCodeOf } from '../core/errors.ts'
import type { Db } from './database.ts'
import { packJson, unpackJson } from './encoding.ts'

/** Raise this whenever a stored result would come out differently. A golden test fails until you do. */
export const DERIVED_VERSION = 1

/** Reads a result that was worked out from a scan, working it out and storing it if need be. */
export function derived<Value>(db: Db, scanId: number, name: string, compute: () => Value): Value {
  const stored = db
    .prepare<unknown[], Buffer>('SELECT value FROM derived WHERE scan_id = ? AND name = ? AND version = ?')
    .pluck()
    .get(scanId, name, DERIVED_VERSION)
  if (stored) return unpackJson(stored) as Value
  const value = compute()
  try {
    const insert = db.prepare('INSERT OR REPLACE INTO derived VALUES (?, ?, ?, ?)')
    insert.run(scanId, name, DERIVED_VERSION, packJson(value))
  } catch (error) {
    // Someone else is writing, or the disk is full. The value is right all the same, and is stored next time.
    if (!/^SQLITE_(BUSY|FULL|READONLY)/.test(systemCodeOf(error))) throw error
  }
  return value
}
