/** What a scan read from history beside its frames. A scan of format 1, or of plain folders, has none of it. */
import type { Activity } from '../core/analysis/activity/activity.ts'
import type { Touches } from '../core/analysis/agents/touches.ts'
import type { Causes } from '../core/analysis/causes/cause.ts'
import type { Digest } from '../core/analysis/digest/digest.ts'
import { write, type Db } from './database.ts'
import { packJson, unpackJson } from './encoding.ts'

/** For each commit that was looked at, the source files that it changed, or only whether there are any. */
export interface ChangeLog {
  key: string
  commits: [commit: string, changed: string[] | boolean][]
}

export interface ScanParts {
  changeLog?: ChangeLog
  activity?: Activity
  /** Only of a history that has agent marks. */
  touches?: Touches
  causes?: Causes
  /** Since the commit at which its page was last opened. */
  news?: Digest
}

export function saveParts(db: Db, scanId: number, parts: ScanParts): void {
  const insert = db.prepare('INSERT OR REPLACE INTO scan_parts VALUES (?, ?, ?)')
  for (const [name, value] of Object.entries(parts)) insert.run(scanId, name, packJson(value))
}

export function loadPart<Name extends keyof ScanParts>(db: Db, scanId: number, name: Name): ScanParts[Name] {
  const stored = db
    .prepare<[number, string], Buffer>('SELECT value FROM scan_parts WHERE scan_id = ? AND name = ?')
    .pluck()
    .get(scanId, name)
  return stored && (unpackJson(stored) as ScanParts[Name])
}

/** A rescan or a deletion meanwhile voids them. */
export function addCauses(db: Db, scan: { id: number; head: string }, causes: Causes): void {
  write(db, () => {
    if (db.prepare('SELECT 1 FROM scans WHERE id = ? AND head = ?').get(scan.id, scan.head))
      saveParts(db, scan.id, { causes: { ...loadPart(db, scan.id, 'causes'), ...causes } })
  })
}
