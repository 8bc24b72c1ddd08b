/** What a rescan takes from the scan that it replaces, for the frames that have the same files in both. */
import type { StoredFrame } from '../../core/analysis/trajectory/samples.ts'
import { hashSequence, hashText } from '../../core/facts/syntax/hash.ts'
import type { ScoredFile } from '../../core/model/files.ts'
import { read, type Db } from '../../db/database.ts'
import { Derived } from '../../db/derived.ts'
import { findScan, type Scan } from '../../db/scans.ts'

/** Gives a stored result's value for each frame of the new scan, where the earlier one has it. */
export type CarryOver = <Value>(name: string, byFrame: (stored: never) => Value[]) => (Value | undefined)[]

const FRAME_KEYS = 'frame-keys'

export function carryOverTo(db: Db, scan: Scan, frames: StoredFrame[], derived: Derived): CarryOver {
  // The ledger's key decides each path's role.
  const keys = derived.get(FRAME_KEYS, () =>
    frames.map(({ files }) => `${scan.facts.ruler} ${hashSequence(versionsIn(files))}`),
  )
  return <Value>(name: string, byFrame: (stored: never) => Value[]) =>
    read(db, () => {
      const earlier = findScan(db, scan.repo.source, scan.settings)
      const results = earlier && new Derived(db, earlier)
      const earlierKeys = (results?.find(FRAME_KEYS) ?? []) as string[]
      const stored = keys.some((key) => earlierKeys.includes(key)) ? results?.find(name) : undefined
      const values = stored === undefined ? [] : byFrame(stored as never)
      return keys.map((key) => values[earlierKeys.indexOf(key)])
    })
}

function* versionsIn(files: ScoredFile[]): Generator<number> {
  for (const { path, measureId } of files) {
    yield hashText(path)
    yield measureId
  }
}
