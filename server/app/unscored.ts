import { groupBy } from '../../core/model/collections.ts'
import type { StoredFrame } from '../../core/model/files.ts'
import type { SkipReason } from '../../core/model/skip-reasons.ts'

export interface UnscoredFile {
  path: string
  reason: SkipReason | 'partly-parsed'
  lines: number | null
}

const LISTED_PER_REASON = 200

/** The largest of a sample's files that were skipped, or parsed only in part. */
export function unscoredIn({ files, skipped }: StoredFrame): UnscoredFile[] {
  const all = [
    ...files.flatMap(({ path, partlyParsed, counts }): UnscoredFile[] =>
      partlyParsed ? [{ path, reason: 'partly-parsed', lines: counts.lines }] : [],
    ),
    ...skipped.map(({ path, reason, lines }) => ({ path, reason, lines })),
  ].sort((a, b) => (b.lines ?? 0) - (a.lines ?? 0))
  return [...groupBy(all, ({ reason }) => reason).values()].flatMap((group) =>
    group.slice(0, LISTED_PER_REASON),
  )
}
