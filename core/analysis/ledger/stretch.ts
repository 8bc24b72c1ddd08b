import type { Settings } from '../../select/settings.ts'
import type { LedgerEntry } from './entry.ts'

/** Which of a scan's commits are meant. Samples go by their index. */
export interface Stretch {
  /** The commits after this sample. Null starts with the first commit of the scan's range. */
  from: number | null
  /** Null is the last sample. */
  to: number | null
  /** At most this many, counted back. */
  latest: number | null
}

/** A stretch in terms of commits. */
export interface Ends {
  base: string
  head: string
  /** The first commit of a range is listed, with no change, as the first sample is. */
  listsBase: boolean
  latest: number
}

export const LATEST_COMMITS = 100

export const UNSPECIFIED: Readonly<Stretch> = { from: null, to: null, latest: null }

/** With nothing asked for, it is the scan's range if one was set, and else the latest commits. */
export const orDefault = (stretch: Stretch, { since, until }: Settings): Stretch =>
  [stretch.from, stretch.to, stretch.latest, since, until].every((value) => value === null)
    ? { ...stretch, latest: LATEST_COMMITS }
    : stretch

/** The entries between the ends, newest first. Undefined unless all of them are stored. */
export function entriesBetween(
  { base, head, listsBase, latest }: Ends,
  entryOf: (commit: string) => LedgerEntry | undefined,
): LedgerEntry[] | undefined {
  const entries: LedgerEntry[] = []
  let commit = head
  while (commit !== base && entries.length < latest) {
    const entry = entryOf(commit)
    if (!entry?.previous) return undefined
    entries.push(entry)
    commit = entry.previous
  }
  if (!listsBase || entries.length === latest) return entries
  const baseline = entryOf(base)
  // A wider range may have scored it.
  return (
    baseline && [...entries, { ...baseline, previous: null, edits: [], overLimit: { before: [], after: [] } }]
  )
}
