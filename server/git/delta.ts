import { overLimit } from '../limits.ts'
import { corrupt } from './objects.ts'

/** Reads bytes in order, and takes running out of them for damage. */
export class ByteCursor {
  position = 0
  readonly bytes: Buffer

  constructor(bytes: Buffer) {
    this.bytes = bytes
  }

  byte(): number {
    const byte = this.bytes[this.position++]
    if (byte === undefined) throw corrupt('a pack entry ends early')
    return byte
  }

  take(length: number): Buffer {
    if (this.position + length > this.bytes.length) throw corrupt('a pack entry ends early')
    return this.bytes.subarray(this.position, (this.position += length))
  }

  /** Seven bits a byte, lowest first, while the top bit is set. */
  size(): number {
    for (let size = 0, scale = 1; scale < Number.MAX_SAFE_INTEGER; scale *= 128) {
      const byte = this.byte()
      size += (byte & 0x7f) * scale
      if (byte < 0x80) return size
    }
    throw corrupt('a pack entry has an endless size')
  }

  /** A little-endian number of which only the bytes named in the mask are stored. */
  sparse(mask: number): number {
    let value = 0
    for (let bits = mask, scale = 1; bits > 0; bits >>= 1, scale *= 256)
      if (bits & 1) value += this.byte() * scale
    return value
  }
}

/** Rebuilds an object from its base and a list of copy and insert instructions. */
export function applyDelta(base: Buffer, delta: Buffer, maxBytes: number): Buffer {
  const cursor = new ByteCursor(delta)
  if (cursor.size() !== base.length) throw corrupt('a delta does not fit its base')
  const size = cursor.size()
  if (size > maxBytes) throw overLimit('objectBytes')
  const result = Buffer.allocUnsafe(size)
  let written = 0
  while (cursor.position < delta.length) {
    const piece = nextPiece(cursor, base)
    if (written + piece.length > size) throw corrupt('a delta overruns its result')
    written += piece.copy(result, written)
  }
  if (written !== size) throw corrupt('a delta falls short of its result')
  return result
}

function nextPiece(cursor: ByteCursor, base: Buffer): Buffer {
  const instruction = cursor.byte()
  if (instruction === 0) throw corrupt('a delta holds an unknown instruction')
  if (instruction < 0x80) return cursor.take(instruction)
  const start = cursor.sparse(instruction & 0x0f)
  const end = start + (cursor.sparse((instruction >> 4) & 0x07) || 0x10000)
  if (end > base.length) throw corrupt('a delta copies from beyond its base')
  return base.subarray(start, end)
}
