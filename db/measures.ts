import type { Facts } from '../core/facts/measure/measure.ts'
import { remembered } from '../core/model/collections.ts'
import type { Counts } from '../core/model/counts.ts'
import type { ScoredFile } from '../core/model/files.ts'
import { write, type Db } from './database.ts'
import { unpackFacts, unpackText, type EncodedMeasure } from './encoding.ts'

/** Everything that a measure depends on. */
export interface MeasureKey {
  blob: string
  grammar: string
  engine: number
}

export type StoredMeasure = Pick<ScoredFile, 'measureId' | 'counts' | 'partlyParsed'>

interface MeasureRow {
  id: number
  counts: string
  partly_parsed: number
}

const BY_KEY =
  'SELECT id, counts, partly_parsed FROM measures WHERE blob_id = @blob AND grammar = @grammar AND engine = @engine'

const toMeasure = (row: MeasureRow): StoredMeasure => ({
  measureId: row.id,
  counts: JSON.parse(row.counts) as Counts,
  partlyParsed: row.partly_parsed === 1,
})

/** Claims for a scan those of the keys that have been measured before, and gives their measures. */
export function claimMeasures<Key extends MeasureKey>(
  db: Db,
  scanId: number,
  keys: Key[],
): Map<Key, StoredMeasure> {
  const find = db.prepare<MeasureKey, MeasureRow>(BY_KEY)
  const claim = db.prepare('INSERT OR IGNORE INTO scan_measures VALUES (?, ?)')
  const found = new Map<Key, StoredMeasure>()
  write(db, () => {
    for (const key of keys) {
      const row = find.get(key)
      if (!row) continue
      claim.run(scanId, row.id)
      found.set(key, toMeasure(row))
    }
  })
  return found
}

/** Stores new measures with their source, and claims them. Another scan may have stored some meanwhile. */
export function saveMeasures<Key extends MeasureKey>(
  db: Db,
  scanId: number,
  fresh: Map<Key, EncodedMeasure>,
): Map<Key, StoredMeasure> {
  const insertBlob = db.prepare('INSERT OR IGNORE INTO blobs VALUES (?, ?)')
  const insertMeasure = db.prepare(
    'INSERT OR IGNORE INTO measures (blob_id, grammar, engine, partly_parsed, counts, detail) VALUES (?, ?, ?, ?, ?, ?)',
  )
  return write(db, () => {
    for (const [{ blob, grammar, engine }, { source, partlyParsed, counts, facts }] of fresh) {
      insertBlob.run(blob, source)
      insertMeasure.run(blob, grammar, engine, Number(partlyParsed), JSON.stringify(counts), facts)
    }
    return claimMeasures(db, scanId, [...fresh.keys()])
  })
}

export function measuresOfScan(db: Db, scanId: number): Map<number, StoredMeasure> {
  const rows = db
    .prepare<[number], MeasureRow>(
      'SELECT id, counts, partly_parsed FROM scan_measures JOIN measures ON id = measure_id WHERE scan_id = ?',
    )
    .all(scanId)
  return new Map(rows.map((row) => [row.id, toMeasure(row)]))
}

/** Reads each file's facts when they are first asked for. */
export function factsReader(db: Db): (file: ScoredFile) => Facts {
  const select = db.prepare<[number], Buffer>('SELECT detail FROM measures WHERE id = ?').pluck()
  const known = new Map<number, Facts>()
  return ({ measureId }) => remembered(known, measureId, () => unpackFacts(select.get(measureId) as Buffer))
}

export const readSource = (db: Db, blob: string): string =>
  unpackText(
    db.prepare<[string], Buffer>('SELECT source FROM blobs WHERE id = ?').pluck().get(blob) as Buffer,
  )

/** Drops the measures that no scan or ledger claims, and their source, and gives the space back. */
export function dropUnclaimed(db: Db): void {
  write(db, () =>
    db.exec(`
      DELETE FROM measures WHERE id NOT IN (SELECT measure_id FROM scan_measures)
        AND id NOT IN (SELECT measure_id FROM ledger_measures);
      DELETE FROM blobs WHERE id NOT IN (SELECT blob_id FROM measures);
      PRAGMA incremental_vacuum;
    `),
  )
}
