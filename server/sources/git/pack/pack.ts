import { LRUCache } from 'lru-cache'
import { limit, overLimit } from '../../../system/limits.ts'
import { corrupt, SHA1_BYTES, type GitObject, type ObjectReader } from '../objects.ts'
import { applyDelta } from './delta.ts'
import { readEntry, type EntryKind, type PackBytes } from './entry.ts'
import { PackDirectory, type PackIndex } from './pack-index.ts'

/** As much as git keeps. With too little, each read unpacks its whole chain of deltas again. */
const CACHE_BYTES = 96 * 1024 * 1024
const CACHE_ENTRY_OVERHEAD_BYTES = 200

export type ObjectCache = LRUCache<string, GitObject>

/** Keeps recent objects, because the next one is often a delta against one of them. Packs can share a cache. */
export const objectCache = (): ObjectCache =>
  new LRUCache({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + CACHE_ENTRY_OVERHEAD_BYTES,
  })

export const bytesInMemory = (pack: Buffer): PackBytes => ({
  idBytes: SHA1_BYTES,
  maxObjectBytes: limit('objectBytes'),
  read: (offset, length) => pack.subarray(offset, offset + length),
})

let packsOpened = 0

export class Pack implements ObjectReader {
  readonly idBytes: number
  private readonly directory: PackDirectory
  private readonly serial = packsOpened++
  private readonly maxDepth = limit('deltaDepth')

  constructor(
    private readonly bytes: PackBytes,
    index: PackIndex,
    private readonly cache: ObjectCache = objectCache(),
  ) {
    this.idBytes = bytes.idBytes
    this.directory = new PackDirectory(index, bytes.idBytes)
  }

  find(id: string): GitObject | undefined {
    const offset = this.directory.offsetOf(id)
    return offset === undefined ? undefined : this.objectAt(offset)
  }

  idsStartingWith(prefix: string): string[] {
    return Array.from(this.directory.entriesStartingWith(prefix), ([id]) => id)
  }

  forget(): void {
    this.cache.clear()
  }

  private objectAt(start: number): GitObject {
    const deltas: { offset: number; data: Buffer }[] = []
    let offset = start
    let object = this.cache.get(this.keyOf(offset))
    while (!object) {
      const { kind, data } = readEntry(this.bytes, offset)
      if ('type' in kind) {
        object = this.keep(offset, { type: kind.type, bytes: data })
        break
      }
      deltas.push({ offset, data })
      if (deltas.length > this.maxDepth) throw overLimit('deltaDepth')
      offset = this.baseOf(kind)
      object = this.cache.get(this.keyOf(offset))
    }
    return deltas.reduceRight(
      ({ type, bytes }, delta) =>
        this.keep(delta.offset, { type, bytes: applyDelta(bytes, delta.data, this.bytes.maxObjectBytes) }),
      object,
    )
  }

  private baseOf(delta: Exclude<EntryKind, { type: unknown }>): number {
    const offset = 'baseOffset' in delta ? delta.baseOffset : this.directory.offsetOf(delta.baseId)
    if (offset === undefined) throw corrupt('the base of a delta is not in its pack')
    return offset
  }

  private keep(offset: number, object: GitObject): GitObject {
    this.cache.set(this.keyOf(offset), object)
    return object
  }

  private keyOf(offset: number): string {
    return `${this.serial}:${offset}`
  }
}
