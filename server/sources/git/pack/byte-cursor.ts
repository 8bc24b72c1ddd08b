import { corrupt } from '../objects.ts'

/** Reads bytes in order, and takes running out of them for damage. */
export class ByteCursor {
  position = 0

  constructor(readonly bytes: Buffer) {}

  byte(): number {
    const byte = this.bytes[this.position++]
    if (byte === undefined) throw corrupt('a pack entry ends early')
    return byte
  }

  take(length: number): Buffer {
    if (this.position + length > this.bytes.length) throw corrupt('a pack entry ends early')
    this.position += length
    return this.bytes.subarray(this.position - length, this.position)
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
