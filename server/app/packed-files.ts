/** The counted files of a scan's frames, in the form that is stored. Frames that share a file share its entry. */
import { remembered } from '../../core/model/collections.ts'
import type { ScoredFile } from '../../core/model/files.ts'

export interface PackedFiles {
  files: ScoredFile[]
  /** For each frame, positions in `files`. */
  frames: number[][]
}

export function packFiles(lists: ScoredFile[][]): PackedFiles {
  const positions = new Map<ScoredFile, number>()
  const frames = lists.map((files) => files.map((file) => remembered(positions, file, () => positions.size)))
  return { files: [...positions.keys()], frames }
}

export const unpackFiles = ({ files, frames }: PackedFiles): ScoredFile[][] =>
  frames.map((positions) => positions.map((position) => files[position] as ScoredFile))
