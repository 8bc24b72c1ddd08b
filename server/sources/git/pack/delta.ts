import { overLimit } from '../../../system/limits.ts'
import { corrupt } from '../objects.ts'
import { ByteCursor } from './byte-cursor.ts'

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
