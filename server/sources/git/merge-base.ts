import { remembered } from '../../../core/model/collections.ts'
import { readCommit, type Commit } from './commit.ts'
import type { Repository } from './objects.ts'

type Graph = Pick<Repository, 'objects' | 'parentsOf'>

const FROM_ONE = 1
const FROM_OTHERS = 2
const FROM_BOTH = FROM_ONE | FROM_OTHERS
/** Behind a common ancestor that was found already. */
const STALE = 4

/** As `git merge-base one others…`: the newest common ancestor that is no ancestor of another. */
export function mergeBase(graph: Graph, one: string, others: string[]): string | undefined {
  const { common } = paint(graph, one, others)
  // Dates that run backwards can bring an ancestor out before its descendant.
  const isRedundant = ({ id }: Commit): boolean => {
    const rest = common.map((commit) => commit.id).filter((other) => other !== id)
    return rest.length > 0 && ((paint(graph, id, rest).marks.get(id) ?? 0) & FROM_OTHERS) !== 0
  }
  return common.sort((a, b) => b.committedAtMs - a.committedAtMs).find((commit) => !isRedundant(commit))?.id
}

/** As `git rev-list others… ^one`. */
export function commitsMissingFrom(graph: Graph, one: string, others: string[]): Commit[] {
  const { commits, marks } = paint(graph, one, others)
  return [...commits.values()].filter(({ id }) => marks.get(id) === FROM_OTHERS)
}

/** Walks back from both sides, newest first, and stops once all that is left lies behind a common ancestor. */
function paint(
  { objects, parentsOf }: Graph,
  one: string,
  others: string[],
): { common: Commit[]; commits: Map<string, Commit>; marks: Map<string, number> } {
  const commits = new Map<string, Commit>()
  const marks = new Map<string, number>()
  const oldestFirst: Commit[] = []
  const common = new Set<Commit>()
  const marksOf = (id: string): number => marks.get(id) ?? 0
  const reach = (id: string, mark: number): void => {
    if ((marksOf(id) & mark) === mark) return
    marks.set(id, marksOf(id) | mark)
    const commit = remembered(commits, id, () => readCommit(objects, id))
    const older = oldestFirst.findLastIndex(({ committedAtMs }) => committedAtMs < commit.committedAtMs)
    oldestFirst.splice(older + 1, 0, commit)
  }
  const isLive = ({ id }: Commit): boolean => marksOf(id) < STALE
  reach(one, FROM_ONE)
  for (const other of others) reach(other, FROM_OTHERS)
  while (oldestFirst.some(isLive)) {
    const commit = oldestFirst.pop() as Commit
    const mark = marksOf(commit.id)
    if (mark === FROM_BOTH) common.add(commit)
    for (const parent of parentsOf(commit)) reach(parent, mark === FROM_BOTH ? mark | STALE : mark)
  }
  return { common: [...common].filter(isLive), commits, marks }
}
