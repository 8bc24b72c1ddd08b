/** Samples follow first parents, so what lies behind a merge's second parent is one step, however long it was. */
import type { HiddenLine } from '../../core/analysis/trajectory/warnings.ts'
import { maxBy } from '../../core/model/collections.ts'
import { GitHistory, type GitRevision } from '../sources/git/history.ts'
import type { Plan } from './plan.ts'

const MERGED_BRANCH = [
  // Without "into", a branch of just any remote may be a contributor's.
  /^Merge remote-tracking branch '(?:refs\/remotes\/)?[^/']+\/([^']+)' into /,
  // As git, editors, forges and people word it: "Merge branch 'main' of URL", "Merge origin/main", "chore: merge latest main".
  /^(?:\S+: )?Merge[ds]? (?:(?:from|with|latest|remote|tracking|branch)[ -])*["'`]?(?:refs\/(?:heads|remotes)\/)?(?:origin\/|upstream\/|[\w-]+:)?([^\s"'`]*\w)/i,
]
const MAIN_BRANCHES = ['main', 'master', 'trunk']
/** The main line is worth a warning once it is this share of the commits that the samples are picked from. */
const LEAST_MAIN_SHARE = 0.1
/** A branch of fewer commits is ordinary, however young the project. */
const LEAST_BRANCH_COMMITS = 5

/** A merge looks the same from either side. Only its subject tells that the main line was merged into a branch. */
export function mergesMainLine({ subject, parents }: GitRevision, refName: string): boolean {
  const branch = MERGED_BRANCH.map((pattern) => pattern.exec(subject)?.[1]).find(Boolean)
  return (
    parents.length > 1 && [...MAIN_BRANCHES, refName.replace(/^origin\//, '')].some((name) => name === branch)
  )
}

/** The longest line in the range that is the main one and long, or any that is longer than all that the scan can see. */
export function findHiddenLine(
  history: GitHistory,
  { revisions, incoming, incomingInRange, changing, changesSource }: Plan,
  refName: string,
): HiddenLine | undefined {
  const seen = changing.length + revisions.length - incomingInRange.length
  const leastOfMain = Math.max(2, changing.length * LEAST_MAIN_SHARE)
  const leastOfBranch = seen === 1 ? 2 : Math.max(LEAST_BRANCH_COMMITS, seen + 1)
  const isChanging = new Set(changing)
  const lines = revisions.flatMap((merge, position): HiddenLine[] => {
    const isMain = mergesMainLine(merge, refName)
    const least = isMain ? leastOfMain : leastOfBranch
    if (!isChanging.has(merge) || (incoming[position]?.commits ?? 0) <= least) return []
    for (const { tip, line } of linesBehind(merge, history.mergedBy(merge))) {
      const commits = line.filter(changesSource).length
      if (commits >= least) return [{ merge: merge.id, tip, commits, isMain }]
      // What was merged into the main line is not the main line.
      if (isMain) break
    }
    return []
  })
  return maxBy(lines, ({ commits }) => commits)
}

/** The first-parent lines among the commits that a merge brought in: its own branches, and then those merged into them. */
function* linesBehind(
  merge: GitRevision,
  merged: GitRevision[],
): Generator<{ tip: string; line: GitRevision[] }> {
  const byId = new Map(merged.map((revision) => [revision.id, revision]))
  const tips = new Set(merge.parents.slice(1))
  for (const tip of tips) {
    const line: GitRevision[] = []
    for (let next = byId.get(tip); next; next = byId.get(next.parents[0] ?? '')) line.push(next)
    yield { tip, line }
    for (const parent of line.flatMap(({ parents }) => parents.slice(1))) tips.add(parent)
  }
}
