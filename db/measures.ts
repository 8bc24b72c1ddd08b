import type { BlobFacts, BlobFactsOf } from '../core/facts/measure/facts.ts'
import { splitLines } from '../core/facts/syntax/text.ts'
import { remembered } from '../core/model/collections.ts'
import type { Counts } from '../core/model/counts.ts'
import type { ScoredFile } from '../core/model/files.ts'
import type { LinesOf } from '../core/track/edits.ts'
import type { Db } from './database.ts'
import { unpackFacts, unpackText, type EncodedMeasure } from './encoding.ts'
import { writeUnderLease, type Lease } from './leases.ts'

/** Everything that a measure depends on. */
export interface MeasureKey {
  blob: string
  grammar: string
  engine: number
}

export type StoredMeasure = Pick<ScoredFile, 'measureId' | 'counts' | 'partlyParsed'>

type MeasureRow = [id: number, counts: string, partlyParsed: number]

const toMeasure = ([measureId, counts, partlyParsed]: MeasureRow): StoredMeasure => ({
  measureId,
  counts: JSON.parse(counts) as Counts,
  partlyParsed: partlyParsed === 1,
})

/** Remembers what it has found, so that the samples which share a file share its counts. */
export function measureFinder(db: Db): (key: MeasureKey) => StoredMeasure | undefined {
  const select = db
    .prepare<[string, string, number], MeasureRow>(
      'SELECT id, counts, partly_parsed FROM measures WHERE blob_id = ? AND grammar = ? AND engine = ?',
    )
    .raw()
  const found = new Map<MeasureKey, StoredMeasure>()
  return (key) => {
    const row = found.has(key) ? undefined : select.get(key.blob, key.grammar, key.engine)
    if (row) found.set(key, toMeasure(row))
    return found.get(key)
  }
}

/** Stores new measures with their source. Another job may have stored some meanwhile. */
export function saveMeasures(db: Db, lease: Lease, fresh: Map<MeasureKey, EncodedMeasure>): void {
  const insertBlob = db.prepare(
    'INSERT INTO blobs VALUES (?, ?) ON CONFLICT DO UPDATE SET source = excluded.source',
  )
  const insertMeasure = db.prepare(
    'INSERT OR IGNORE INTO measures (blob_id, grammar, engine, partly_parsed, counts, detail) VALUES (?, ?, ?, ?, ?, ?)',
  )
  writeUnderLease(db, lease, () => {
    for (const [{ blob, grammar, engine }, { source, partlyParsed, counts, facts }] of fresh) {
      insertBlob.run(blob, source)
      insertMeasure.run(blob, grammar, engine, Number(partlyParsed), JSON.stringify(counts), facts)
    }
  })
}

export function measuresOfScan(db: Db, scanId: number): Map<number, StoredMeasure> {
  const rows = db
    .prepare<[number], MeasureRow>(
      'SELECT id, counts, partly_parsed FROM scan_measures JOIN measures ON id = measure_id WHERE scan_id = ?',
    )
    .raw()
    .all(scanId)
  return new Map(rows.map((row) => [row[0], toMeasure(row)]))
}

/** Reads each file's facts when they are first asked for. */
export function factsReader(db: Db): BlobFactsOf {
  const select = db.prepare<[number], Buffer>('SELECT detail FROM measures WHERE id = ?').pluck()
  const known = new Map<number, BlobFacts>()
  return ({ measureId }) => remembered(known, measureId, () => unpackFacts(select.get(measureId) as Buffer))
}

export const readSource = (db: Db, blob: string): string =>
  unpackText(
    db.prepare<[string], Buffer>('SELECT source FROM blobs WHERE id = ?').pluck().get(blob) as Buffer,
  )

/** Reads each file's lines when they are first asked for. */
export function linesReader(db: Db): LinesOf {
  const known = new Map<string, string[]>()
  return ({ blob }) => remembered(known, blob, () => splitLines(readSource(db, blob)))
}
