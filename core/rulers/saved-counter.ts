import type { Counts } from '../model/counts.ts'
import type { Repeat, ScoredFile } from '../model/files.ts'
import type { SavedCopies } from './copies/copy-index.ts'
import type { SavedMentions } from './mention-index.ts'
import type { PackedPairs } from './packed-pairs.ts'

/** All that a counter holds, so that another process can go on from its revision and read only what differs. */
export interface SavedCounter {
  /** In order of path. */
  files: ScoredFile[]
  /** For each of those that is taken. */
  results: { counts: Counts; repeats: Repeat[]; unnamed: number[] }[]
  copies: SavedCopies
  repeats: PackedPairs
  mentions: SavedMentions
}
