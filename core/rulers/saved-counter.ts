import type { Counts } from '../model/counts.ts'
import type { ScoredFile } from '../model/files.ts'
import type { SavedCopies } from './copies/copy-index.ts'
import type { SavedMentions } from './mention-index.ts'

/** All that a counter holds, so that another process can go on from its revision and read only what differs. */
export interface SavedCounter {
  /** In order of path. */
  files: ScoredFile[]
  /** For each of those that is taken. */
  results: { counts: Counts; unnamed: number[] }[]
  copies: SavedCopies
  mentions: SavedMentions
}
