import { AppError } from '../../core/errors.ts'
import { readCommit, type Commit } from './commit.ts'
import { corrupt, type Repository } from './objects.ts'
import { Trees } from './tree.ts'

/** A first-parent commit, seen from the scanned folder. */
export interface Step extends Commit {
  /** The tree of the scanned folder, if it exists in this commit. */
  folderTree: string | undefined
  /** The same in the commit before. */
  previousTree: string | undefined
}

/** The first-parent line of a repository's head. Replace refs and grafts are ignored. */
export class History {
  readonly trees: Trees
  /** Oldest first. Ancestry gives the order, whatever the dates say. */
  readonly steps: Step[]
  /** True when older commits exist that a shallow clone left out. */
  readonly isTruncated: boolean
  private readonly repository: Repository

  constructor(repository: Repository, onCommit: (count: number) => void) {
    this.repository = repository
    this.trees = new Trees(repository.objects)
    const line = firstParents(repository, onCommit)
    const folderTrees = line.map(({ tree }) => this.trees.find(tree, repository.folder))
    if (!folderTrees.some(Boolean)) throw untracked(repository.folder)
    this.steps = line.map((commit, index) => ({
      ...commit,
      folderTree: folderTrees[index],
      previousTree: folderTrees[index - 1],
    }))
    this.isTruncated = line[0]?.parents.length !== 0
  }

  changes(step: Step, isWanted: (path: string) => boolean): boolean {
    for (const { path } of this.trees.changes(step.previousTree, step.folderTree))
      if (isWanted(path)) return true
    return false
  }

  /** For each of these commits, oldest first, how many came since the one before, those of merged branches too. */
  commitsBetween(ids: string[]): (number | null)[] {
    const known = new Map<string, Commit>(this.steps.map((step) => [step.id, step]))
    const seen = new Set<string>()
    return ids.map((id, index) => {
      const seenBefore = seen.size
      const pending = [id]
      for (let next = pending.pop(); next; next = pending.pop()) {
        if (seen.has(next)) continue
        seen.add(next)
        pending.push(
          ...this.repository.parentsOf(known.get(next) ?? readCommit(this.repository.objects, next)),
        )
      }
      return index === 0 ? null : seen.size - seenBefore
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
