import { createHash } from 'node:crypto'
import { compareText, remembered } from '../../../../core/model/collections.ts'
import { limit, overLimit } from '../../../system/limits.ts'
import { corrupt, idOf, SHA1_BYTES, type GitObject } from '../objects.ts'
import { applyDelta } from './delta.ts'
import { readEntry, type PackBytes } from './entry.ts'
import { asBuffer, type PackIndex } from './pack-index.ts'
import { bytesInMemory } from './pack.ts'

const HEADER_BYTES = 12
const KEPT_DELTA_BYTES = 32 * 1024 * 1024

interface Located {
  id: string
  offset: number
}

interface Delta {
  offset: number
  /** Kept from the first pass while there is room, which spares inflating it again. */
  data: Buffer | undefined
}

/** The deltas that wait for a base, by the base's offset or id. */
type Waiting = Map<number | string, Delta[]>

/** Finds the id of every object in a downloaded pack. The index lies in shared memory. */
export function indexPack(
  pack: Buffer,
  onProgress: (done: number, total: number) => void,
  keptDeltaBytes = KEPT_DELTA_BYTES,
): PackIndex {
  const total = verifiedCount(pack)
  const bytes = bytesInMemory(pack)
  const located: Located[] = []
  const waiting: Waiting = new Map()
  const record = (object: GitObject, offset: number): Located => {
    const id = idOf(object, SHA1_BYTES)
    onProgress(located.push({ id, offset }), total)
    return { id, offset }
  }
  let deltaBytes = 0
  for (let seen = 0, offset = HEADER_BYTES; seen < total; seen++) {
    const { kind, data, end } = readEntry(bytes, offset)
    if ('type' in kind) record({ type: kind.type, bytes: data }, offset)
    else {
      deltaBytes += data.length
      const delta = { offset, data: deltaBytes <= keptDeltaBytes ? data : undefined }
      remembered(waiting, 'baseId' in kind ? kind.baseId : kind.baseOffset, () => []).push(delta)
    }
    offset = end
  }
  for (const whole of [...located]) resolveDeltas(bytes, whole, waiting, record)
  if (located.length !== total) throw corrupt('the pack holds deltas whose bases it lacks')
  return sharedIndex(located)
}

function verifiedCount(pack: Buffer): number {
  const checksum = createHash('sha1').update(pack.subarray(0, -SHA1_BYTES)).digest()
  const isWhole = pack.length >= HEADER_BYTES + SHA1_BYTES && checksum.equals(pack.subarray(-SHA1_BYTES))
  if (!isWhole || pack.toString('latin1', 0, 4) !== 'PACK')
    throw corrupt('the download was cut short or altered')
  return pack.readUInt32BE(8)
}

/** Goes depth first from a whole object, so that each base is rebuilt once and dropped soon. */
function resolveDeltas(
  bytes: PackBytes,
  root: Located,
  waiting: Waiting,
  record: (object: GitObject, offset: number) => Located,
): void {
  const children = takeWaiting(waiting, root)
  if (children.length === 0) return
  const { kind, data } = readEntry(bytes, root.offset)
  if (!('type' in kind)) return
  const maxDepth = limit('deltaDepth')
  const pending = children.map((delta) => ({ delta, base: data, depth: 1 }))
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.depth > maxDepth) throw overLimit('deltaDepth')
    const { offset, data: instructions = readEntry(bytes, offset).data } = next.delta
    const base = applyDelta(next.base, instructions, bytes.maxObjectBytes)
    for (const delta of takeWaiting(waiting, record({ type: kind.type, bytes: base }, offset)))
      pending.push({ delta, base, depth: next.depth + 1 })
  }
}

function takeWaiting(waiting: Waiting, { id, offset }: Located): Delta[] {
  const deltas = (waiting.get(offset) ?? []).concat(waiting.get(id) ?? [])
  waiting.delete(offset)
  waiting.delete(id)
  return deltas
}

function sharedIndex(located: Located[]): PackIndex {
  const ids = new Uint8Array(new SharedArrayBuffer(located.length * SHA1_BYTES))
  const offsets = new Float64Array(new SharedArrayBuffer(located.length * Float64Array.BYTES_PER_ELEMENT))
  const writer = asBuffer(ids)
  for (const [position, { id, offset }] of located.sort((a, b) => compareText(a.id, b.id)).entries()) {
    writer.write(id, position * SHA1_BYTES, 'hex')
    offsets[position] = offset
  }
  return { ids, offsets }
}
