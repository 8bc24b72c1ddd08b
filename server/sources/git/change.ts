import type { History, Revision } from '../history.ts'
import type { GitFiles } from './history.ts'
import type { Worktree } from './local/worktree.ts'

export interface Change extends History {
  revisions: () => [before: Revision, after: Revision]
}

/** A history of two revisions: the merge base, and then a commit or the files on disk. */
export const changeOf = (git: GitFiles, before: Revision, after: Revision & Partial<Worktree>): Change => ({
  folder: git.folder,
  revisions: () => [before, after],
  read: (file) => after.contents?.get(file.blob) ?? git.read(file),
})
