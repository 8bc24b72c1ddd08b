import { decodeSource, splitLines } from '../../core/facts/syntax/text.ts'
import type { SkipReason } from '../../core/model/skip-reasons.ts'
import type { Placement, Scope } from '../../core/select/scope.ts'
import { readObject, type ObjectReader } from '../sources/git/objects.ts'
import { limit } from '../system/limits.ts'

/** One blob at one path. */
export interface FileVersion {
  placement: Placement
  blob: string
}

export interface Skip {
  reason: SkipReason
  lines: number | null
}

const LFS_POINTER = 'version https://git-lfs.github.com/spec/'

/** Reads a file that holds code, and gives its text or the reason why it is not scored. */
export function readFile(
  objects: ObjectReader,
  scope: Scope,
  { placement, blob }: FileVersion,
): string | Skip {
  if (placement.skip) return { reason: placement.skip, lines: skippedLines(objects, blob, placement.skip) }
  const bytes = readObject(objects, blob, 'blob', placement.path)
  const text = decodeSource(bytes)
  if (text === null) return { reason: 'binary', lines: null }
  if (text.startsWith(LFS_POINTER)) return { reason: 'lfs-pointer', lines: null }
  const reason =
    scope.skipByContent(placement.path, text) ?? (bytes.length > limit('fileBytes') ? 'too-large' : undefined)
  return reason ? { reason, lines: splitLines(text).length } : text
}

/** Only for showing how much was left out, so a blob that a partial clone lacks is no obstacle. */
function skippedLines(objects: ObjectReader, blob: string, reason: SkipReason): number | null {
  if (reason === 'notebook' || reason === 'environment') return null
  const bytes = objects.find(blob)?.bytes
  const text = bytes ? decodeSource(bytes) : null
  return text === null ? null : splitLines(text).length
}
