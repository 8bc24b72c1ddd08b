import type { IncomingCommits } from '../../../core/analysis/agents/incoming.ts'
import { AppError } from '../../../core/model/errors.ts'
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

  /** What each step brought in, those of merged branches too. Every commit belongs to one step. */
  incoming(onStep: (done: number) => void): IncomingCommits[] {
    const { objects, parentsOf } = this.repository
    const seen = new Set<string>()
    return this.steps.map((step, done) => {
      onStep(done)
      seen.add(step.id)
      const commits: Commit[] = [step]
      // The list grows as it is walked.
      for (const commit of commits) {
        for (const id of parentsOf(commit)) {
          if (!seen.has(id)) commits.push(readCommit(objects, id))
          seen.add(id)
        }
      }
      return incomingOf(commits)
    })
  }
}

function incomingOf(commits: Commit[]): IncomingCommits {
  const authored = commits.filter(({ parents }) => parents.length < 2)
  const marks = commits.flatMap(({ id, subject, parents, mark }) =>
    mark ? { ...mark, commit: id, subject, isMerge: parents.length > 1 } : [],
  )
  const isByBots = marks.length === 0 && authored.every(({ bot }) => bot)
  return {
    commits: commits.length,
    authored: authored.length,
    marks,
    bot: isByBots ? (authored[0]?.bot ?? null) : null,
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
