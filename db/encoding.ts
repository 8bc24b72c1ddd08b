/** How large values are stored. It needs no database, so the parser workers do the compressing. */
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { LedgerEntry } from '../core/analysis/ledger/entry.ts'
import type { BlobFacts, Measure } from '../core/facts/measure/facts.ts'

export interface EncodedMeasure extends Omit<Measure, 'facts'> {
  facts: Uint8Array
  source: Uint8Array
}

// Copied out of zlib's larger buffer, all of which would otherwise be sent between threads.
const packText = (text: string): Uint8Array => new Uint8Array(deflateRawSync(text, { level: 1 }))

export const unpackText = (bytes: Uint8Array): string => inflateRawSync(bytes).toString()

export const packJson = (value: unknown): Uint8Array => packText(JSON.stringify(value))

export const unpackJson = (bytes: Uint8Array): unknown => JSON.parse(unpackText(bytes))

export const encodeMeasure = ({ facts, ...measure }: Measure, source: string): EncodedMeasure => ({
  ...measure,
  facts: packJson(facts),
  source: packText(source),
})

/** Format 1 called the hits `findings`, and had a list for each print. */
type StoredFacts = Omit<BlobFacts, 'hits'> &
  Partial<Record<'hits' | 'findings', BlobFacts['hits']>> &
  Record<'blocks' | 'windows', (number | number[])[]>

/** Prints are most of what a scan holds in memory, and the collector need not look into typed arrays. */
export function unpackFacts(bytes: Uint8Array): BlobFacts {
  const stored = unpackJson(bytes) as StoredFacts
  const { findings, hits = findings ?? [], blocks, windows, review } = stored
  return {
    ...stored,
    hits,
    blocks: new Float64Array(findings ? blocks.flat() : (blocks as number[])),
    windows: new Float64Array(findings ? windows.flat() : (windows as number[])),
    review: review && { ...review, copyPrints: new Int32Array(review.copyPrints) },
  }
}

/** Format 1 called the incoming commits `intake`. */
export function unpackLedgerEntry(bytes: Uint8Array): LedgerEntry {
  const { intake, ...entry } = unpackJson(bytes) as LedgerEntry & { intake?: LedgerEntry['incoming'] }
  return { ...entry, incoming: intake ?? entry.incoming }
}
