import { corrupt } from '../objects.ts'

/** Where each object of a pack lies. Plain arrays, so that threads can share them. */
export interface PackIndex {
  /** The ids, sorted and packed end to end. */
  ids: Uint8Array
  offsets: Float64Array
}

const VERSION_2 = Buffer.from('ff744f6300000002', 'hex')
const FAN_OUT_BYTES = 256 * 4
const LARGE_OFFSET = 2 ** 31

/** Reads an `.idx` file. */
export function parsePackIndex(file: Buffer, idBytes: number): PackIndex {
  const idsAt = VERSION_2.length + FAN_OUT_BYTES
  if (file.length < idsAt) throw corrupt('a pack index ends early')
  if (!file.subarray(0, VERSION_2.length).equals(VERSION_2)) return parseVersion1(file, idBytes)
  const count = file.readUInt32BE(idsAt - 4)
  const offsetsAt = idsAt + count * (idBytes + 4)
  const largeOffsetsAt = offsetsAt + count * 4
  if (file.length < largeOffsetsAt) throw corrupt('a pack index ends early')
  const offsets = new Float64Array(count).map((_, position) => {
    const offset = file.readUInt32BE(offsetsAt + position * 4)
    if (offset < LARGE_OFFSET) return offset
    const at = largeOffsetsAt + (offset - LARGE_OFFSET) * 8
    if (at + 8 > file.length) throw corrupt('a pack index ends early')
    return Number(file.readBigUInt64BE(at))
  })
  return { ids: file.subarray(idsAt, idsAt + count * idBytes), offsets }
}

/** The form from before 2008 has no header: each offset is followed by its id, and two checksums end it. */
function parseVersion1(file: Buffer, idBytes: number): PackIndex {
  const count = file.readUInt32BE(FAN_OUT_BYTES - 4)
  const entryAt = (position: number): number => FAN_OUT_BYTES + position * (4 + idBytes)
  if (file.length !== entryAt(count) + 2 * idBytes) throw corrupt('a pack index is of no known version')
  const offsets = new Float64Array(count).map((_, position) => file.readUInt32BE(entryAt(position)))
  const ids = Array.from(offsets, (_, position) =>
    file.subarray(entryAt(position) + 4, entryAt(position + 1)),
  )
  return { ids: Buffer.concat(ids), offsets }
}

export const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)

/** Binary search over a pack index. */
export class PackDirectory {
  private readonly ids: Buffer
  private readonly offsets: Float64Array
  private readonly idBytes: number

  constructor({ ids, offsets }: PackIndex, idBytes: number) {
    this.ids = asBuffer(ids)
    this.offsets = offsets
    this.idBytes = idBytes
  }

  offsetOf(id: string): number | undefined {
    for (const [found, offset] of this.entriesStartingWith(id)) if (found === id) return offset
    return undefined
  }

  *entriesStartingWith(prefix: string): Generator<[id: string, offset: number | undefined]> {
    const first = this.firstFrom(parseInt(prefix.slice(0, 8).padEnd(8, '0'), 16))
    for (let position = first; position < this.offsets.length; position++) {
      const start = position * this.idBytes
      const id = this.ids.toString('hex', start, start + this.idBytes)
      if (id.startsWith(prefix)) yield [id, this.offsets[position]]
      else if (id > prefix) return
    }
  }

  /** The first position whose id starts with these four bytes or later ones. */
  private firstFrom(leadingBytes: number): number {
    let low = 0
    let high = this.offsets.length
    while (low < high) {
      const middle = (low + high) >>> 1
      if (this.ids.readUInt32BE(middle * this.idBytes) < leadingBytes) low = middle + 1
      else high = middle
    }
    return low
  }
}
