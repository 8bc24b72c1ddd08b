/** How large values are stored. It needs no database, so the parser workers do the compressing. */
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { Measure } from '../core/measure/measure.ts'

export interface EncodedMeasure extends Omit<Measure, 'detail'> {
  detail: Uint8Array
  source: Uint8Array
}

// Copied out of zlib's larger buffer, all of which would otherwise be sent between threads.
const packText = (text: string): Uint8Array => new Uint8Array(deflateRawSync(text, { level: 1 }))

export const unpackText = (bytes: Uint8Array): string => inflateRawSync(bytes).toString()

export const packJson = (value: unknown): Uint8Array => packText(JSON.stringify(value))

export const unpackJson = (bytes: Uint8Array): unknown => JSON.parse(unpackText(bytes))

export const encodeMeasure = ({ detail, ...measure }: Measure, source: string): EncodedMeasure => ({
  ...measure,
  detail: packJson(detail),
  source: packText(source),
})
