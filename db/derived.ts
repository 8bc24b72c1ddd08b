import { ALERT_KINDS } from '../core/detectors/index.ts'
import { hashText } from '../core/facts/syntax/hash.ts'
import { remembered } from '../core/model/collections.ts'
import { systemCodeOf } from '../core/model/errors.ts'
import { METRIC_IDS } from '../core/rulers/metrics/index.ts'
import { waitingAtMost, write, type Db } from './database.ts'
import { packJson, unpackJson } from './encoding.ts'
import type { Scan } from './scans.ts'

/** Raise this whenever a stored result would come out differently. A golden test fails until you do. */
export const DERIVED_VERSION = 3

// A new metric or kind of alert voids the stored results by itself.
const VERSION = hashText([DERIVED_VERSION, ...METRIC_IDS, ...ALERT_KINDS].join())

/** No page waits longer than this for another process, only to store what it has already. */
const LONGEST_WAIT_MS = 50

/** Results that are worked out from a scan, and stored so that no page waits for them twice. */
export class Derived {
  private readonly values = new Map<string, unknown>()
  private readonly unsaved = new Map<string, Uint8Array>()

  constructor(
    private readonly db: Db,
    private readonly scan: Scan,
  ) {}

  get<Value>(name: string, compute: () => Value): Value {
    return remembered(this.values, name, () => {
      const stored = this.find(name)
      if (stored !== undefined) return stored
      const value = compute()
      this.unsaved.set(name, packJson(value))
      return value
    }) as Value
  }

  /** Undefined unless it is stored. */
  find(name: string): unknown {
    const stored = this.db
      .prepare<unknown[], Buffer>('SELECT value FROM derived WHERE scan_id = ? AND name = ? AND version = ?')
      .pluck()
      .get(this.scan.id, name, VERSION)
    return stored && unpackJson(stored)
  }

  /** Within a transaction. A rescan goes by another id once it is finished. */
  saveAs(scanId: number): void {
    const insert = this.db.prepare(
      'INSERT OR REPLACE INTO derived SELECT id, ?, ?, ? FROM scans WHERE id = ? AND scanned_at_ms = ?',
    )
    for (const [name, value] of this.unsaved) insert.run(name, VERSION, value, scanId, this.scan.scannedAtMs)
  }

  /** A step of its own, so that no lock is held while results are worked out. A rescan meanwhile voids them. */
  save(): void {
    if (this.unsaved.size === 0) return
    try {
      waitingAtMost(this.db, LONGEST_WAIT_MS, () => write(this.db, () => this.saveAs(this.scan.id)))
    } catch (error) {
      // The results are right all the same, and are stored next time.
      if (!/^SQLITE_(BUSY|FULL|IOERR|READONLY)/.test(systemCodeOf(error))) throw error
    }
  }
}
