import { inflateSync, type Inflate } from 'node:zlib'
import { overLimit } from '../../../system/limits.ts'
import { corrupt, type ObjectType } from '../objects.ts'
import { ByteCursor } from './byte-cursor.ts'

/** A pack's bytes, read by position so that a pack on disk is never loaded whole. */
export interface PackBytes {
  idBytes: number
  maxObjectBytes: number
  /** May give fewer bytes than asked for, at the end of the pack. */
  read: (offset: number, length: number) => Buffer
}

/** A whole object of this type, or a delta against the entry at an offset or the object with an id. */
export type EntryKind = { type: ObjectType } | { baseOffset: number } | { baseId: string }

export interface PackEntry {
  kind: EntryKind
  data: Buffer
  /** The offset of the next entry. */
  end: number
}

const TYPES: Partial<Record<number, ObjectType>> = { 1: 'commit', 2: 'tree', 3: 'blob', 4: 'tag' }
const OFFSET_DELTA = 6
const ID_DELTA = 7
const MAX_HEADER_BYTES = 48

export function readEntry(pack: PackBytes, offset: number): PackEntry {
  const header = new ByteCursor(pack.read(offset, MAX_HEADER_BYTES))
  const first = header.byte()
  const size = (first & 0x0f) + (first & 0x80 ? header.size() * 16 : 0)
  if (size > pack.maxObjectBytes) throw overLimit('objectBytes')
  const kind = readKind((first >> 4) & 0x07, header, offset, pack.idBytes)
  const start = offset + header.position
  // The compressed length is not stored. No compressor comes near doubling its input.
  const { buffer, engine } = inflate(pack.read(start, 2 * size + 256), size)
  if (buffer.length !== size) throw corrupt('a pack entry is not of its stated size')
  return { kind, data: buffer, end: start + engine.bytesWritten }
}

function readKind(code: number, header: ByteCursor, offset: number, idBytes: number): EntryKind {
  const type = TYPES[code]
  if (type) return { type }
  if (code === ID_DELTA) return { baseId: header.take(idBytes).toString('hex') }
  if (code !== OFFSET_DELTA) throw corrupt('a pack entry is of an unknown type')
  let distance = -1
  for (let byte = 0x80; byte >= 0x80; distance = (distance + 1) * 128 + (byte & 0x7f)) byte = header.byte()
  if (distance === 0 || distance > offset) throw corrupt('a delta points outside its pack')
  return { baseOffset: offset - distance }
}

interface Inflated {
  buffer: Buffer
  engine: Inflate
}

function inflate(compressed: Buffer, size: number): Inflated {
  try {
    const options = { info: true, chunkSize: Math.max(size + 1, 64), maxOutputLength: size + 1 }
    // Node's types do not know that `info` changes the result.
    return inflateSync(compressed, options) as unknown as Inflated
  } catch (cause) {
    throw corrupt('a pack entry cannot be decompressed', cause)
  }
}
