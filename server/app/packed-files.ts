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
  const byContent = new Map<string, number>()
  const files: ScoredFile[] = []
  // The frames that a rescan carried over have their own entries for the same files.
  const enter = (file: ScoredFile): number =>
    remembered(byContent, JSON.stringify([file.path, file.measureId, file.found]), () => files.push(file) - 1)
  const frames = lists.map((list) => list.map((file) => remembered(positions, file, () => enter(file))))
  return { files, frames }
}

export const unpackFiles = ({ files, frames }: PackedFiles): ScoredFile[][] =>
  frames.map((positions) => positions.map((position) => files[position] as ScoredFile))
