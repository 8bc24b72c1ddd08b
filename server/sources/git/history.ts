import type { IncomingCommits } from '../../../core/analysis/agents/incoming.ts'
import type { Agent } from '../../../core/analysis/agents/known-agents.ts'
import { AppError } from '../../../core/model/errors.ts'
import type { FileRef, FileSource, History, Revision } from '../history.ts'
import { readCommit, type Commit } from './commit.ts'
import { readIncoming } from './incoming.ts'
import { commitsMissingFrom } from './merge-base.ts'
import { corrupt, readObject, type ObjectReader, type Repository } from './objects.ts'
import { Trees } from './tree.ts'

/** A first-parent commit, seen from the scanned folder. */
export interface GitRevision extends Commit, Revision {
  /** The tree of the scanned folder, if it exists in this commit. */
  folderTree: string | undefined
  /** The same in the commit before. */
  previousTree: string | undefined
}

/** The files of any commit of a repository. */
export class GitFiles implements FileSource {
  readonly folder: string
  protected readonly objects: ObjectReader
  protected readonly trees: Trees

  constructor({ objects, folder }: Pick<Repository, 'objects' | 'folder'>) {
    this.folder = folder
    this.objects = objects
    this.trees = new Trees(objects)
  }

  /** With no commit, as before the first, there are no files. */
  at(commit: string | undefined): Revision {
    const { find, files } = this.revisionOf(commit && readCommit(this.objects, commit).tree)
    let listed: FileRef[] | undefined
    return { find, files: () => (listed ??= files()) }
  }

  read({ blob, path }: FileRef): Uint8Array {
    return readObject(this.objects, blob, 'blob', path)
  }

  /** Empties the caches of trees and objects. */
  forget(): void {
    this.trees.forget()
  }

  protected revisionOf(root: string | undefined): Revision {
    const find = (path: string): string | undefined => this.trees.find(root, path)
    return { find, files: () => this.trees.files(find(this.folder)) }
  }
}

/** The first-parent line of a repository's head. Replace refs and grafts are ignored. */
export class GitHistory extends GitFiles implements History {
  readonly head: string
  private walked: GitRevision[] | undefined

  constructor(
    private readonly repository: Repository,
    private readonly onCommit: (count: number) => void,
  ) {
    super(repository)
    this.head = repository.head
  }

  /** Ancestry gives the order, whatever the dates say. The line is walked when it is first asked for. */
  revisions(): GitRevision[] {
    if (this.walked) return this.walked
    const line = firstParents(this.repository, this.onCommit)
    const folderTrees = line.map(({ tree }) => this.trees.find(tree, this.folder))
    if (!folderTrees.some(Boolean)) throw untracked(this.folder)
    this.walked = line.map((commit, index) => ({
      ...commit,
      ...this.revisionOf(commit.tree),
      folderTree: folderTrees[index],
      previousTree: folderTrees[index - 1],
    }))
    return this.walked
  }

  /** True when older commits exist that a shallow clone left out. */
  get isTruncated(): boolean {
    return this.revisions()[0]?.parents.length !== 0
  }

  changes({ previousTree, folderTree }: GitRevision, isWanted: (path: string) => boolean): boolean {
    for (const { path } of this.trees.changes(previousTree, folderTree)) if (isWanted(path)) return true
    return false
  }

  /** The commits that a merge brought in, each seen against its own first parent. The cut of a shallow clone has none. */
  mergedBy(merge: Commit): GitRevision[] {
    const { objects, parentsOf } = this.repository
    const [first = '', ...others] = parentsOf(merge)
    const folderIn = (commit: string | undefined): string | undefined => this.at(commit).find(this.folder)
    return (others.length === 0 ? [] : commitsMissingFrom({ objects, parentsOf }, first, others))
      .filter((commit) => parentsOf(commit).length === commit.parents.length)
      .map((commit) => ({
        ...commit,
        ...this.revisionOf(commit.tree),
        folderTree: this.trees.find(commit.tree, this.folder),
        previousTree: folderIn(commit.parents[0]),
      }))
  }

  /** The revisions that another commit, such as a tag's, does not hold. */
  revisionsSince(commit: string): GitRevision[] {
    const missing = new Set(commitsMissingFrom(this.repository, commit, [this.head]).map(({ id }) => id))
    return this.revisions().filter(({ id }) => missing.has(id))
  }

  /** The files that differ between two trees, as each has them. */
  changedFiles(before: string | undefined, after: string | undefined): [FileRef[], FileRef[]] {
    const changes = [...this.trees.changes(before, after)]
    const on = (side: 'before' | 'after'): FileRef[] =>
      changes.flatMap(({ path, [side]: blob }) => (blob ? { path, blob } : []))
    return [on('before'), on('after')]
  }

  /** What each revision brought in, those of merged branches too. Every commit belongs to one revision. */
  incoming(agents: Agent[], onRevision: (done: number) => void): IncomingCommits[] {
    const seen = new Set<string>()
    return this.revisions().map((revision, done) => {
      onRevision(done)
      return readIncoming(this.repository, revision, seen, agents)
    })
  }
}

const untracked = (folder: string): AppError =>
  new AppError('no-source', `The folder ${folder} lies in a git repository, but is in none of its commits.`, {
    hint: 'Commit it, or choose a ref that has it. If it is a submodule, run `git submodule update --init`.',
  })

function firstParents({ objects, head, parentsOf }: Repository, onCommit: (count: number) => void): Commit[] {
  const line = new Map<string, Commit>()
  for (let id: string | undefined = head; id;) {
    if (line.has(id)) throw corrupt(`commit ${id} is its own ancestor`)
    const commit = readCommit(objects, id)
    onCommit(line.set(id, commit).size)
    id = parentsOf(commit)[0]
  }
  return [...line.values()].reverse()
}
