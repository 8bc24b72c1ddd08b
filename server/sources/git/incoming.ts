/** Finds the commits that a first-parent commit brought in, and reads their agent marks. */
import type { IncomingCommits } from '../../../core/analysis/agents/incoming.ts'
import type { Agent } from '../../../core/analysis/agents/known-agents.ts'
import { botOf, branchMarkOf, markOf, type Mark } from '../../../core/analysis/agents/marks.ts'
import { readCommit, type Commit } from './commit.ts'
import type { Repository } from './objects.ts'

interface ReadCommit extends Commit {
  mark: Mark | undefined
}

/** `seen` holds the commits that earlier ones brought in, and gains these. */
export function readIncoming(
  { objects, parentsOf }: Repository,
  start: Commit,
  seen: Set<string>,
  agents: Agent[],
): IncomingCommits {
  const commits: ReadCommit[] = []
  const pending: { id: string; branchMark?: Mark | undefined }[] = [{ id: start.id }]
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { id, branchMark } = next
    if (seen.has(id)) continue
    seen.add(id)
    const commit = id === start.id ? start : readCommit(objects, id)
    const merged = branchMarkOf(commit.message, agents)
    const inherited = botOf(commit.author) ? undefined : branchMark
    commits.push({ ...commit, mark: markOf(commit, agents) ?? merged ?? inherited })
    // The first parent is walked first, so a branch's mark stops at the commit from which it was cut.
    const parents = parentsOf(commit).map((parent, position) => ({
      id: parent,
      branchMark: position === 0 ? branchMark : merged,
    }))
    pending.push(...parents.reverse())
  }
  return incomingOf(commits)
}

function incomingOf(commits: ReadCommit[]): IncomingCommits {
  const bots = commits.filter(({ parents }) => parents.length < 2).map(({ author }) => botOf(author))
  const marks = commits.flatMap(({ id, subject, parents, mark }) =>
    mark ? { ...mark, commit: id, subject, isMerge: parents.length > 1 } : [],
  )
  const isByBots = marks.length === 0 && bots.every(Boolean)
  return { commits: commits.length, authored: bots.length, marks, bot: isByBots ? (bots[0] ?? null) : null }
}
