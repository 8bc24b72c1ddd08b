import { compareText, groupBy, sumBy } from '../../model/collections.ts'
import { ratio } from '../../model/counts.ts'
import type { Mark } from './marks.ts'

export interface MarkedCommit extends Mark {
  commit: string
  subject: string
  isMerge: boolean
}

/** What one first-parent commit brought in: itself and, for a merge, the commits of its branch. */
export interface IncomingCommits {
  commits: number
  /** Those that are not merges. Shares are of these, since a merge writes no code of its own. */
  authored: number
  marks: MarkedCommit[]
  /** Set when a bot that is no coding agent wrote all of it. */
  bot: string | null
}

export type CommitMarks = Pick<IncomingCommits, 'marks' | 'bot'>

/** How many of some commits are agent-marked. Merges are not counted. */
export interface MarkTally {
  authored: number
  marked: number
  /** The most frequent first. */
  agents: { name: string; commits: number }[]
}

export function tallyMarks(incoming: Pick<IncomingCommits, 'authored' | 'marks'>[]): MarkTally {
  const marks = incoming.flatMap((incoming) => incoming.marks.filter(({ isMerge }) => !isMerge))
  return {
    authored: sumBy(incoming, ({ authored }) => authored),
    marked: marks.length,
    agents: agentsIn(marks),
  }
}

export const markedShare = ({ marked, authored }: MarkTally): number | null => ratio(marked, authored)

/** The agent with the most marks in a first-parent commit, or null when it is unmarked. */
export const agentOf = ({ marks }: IncomingCommits): string | null => agentsIn(marks)[0]?.name ?? null

const agentsIn = (marks: Mark[]): MarkTally['agents'] =>
  Array.from(
    groupBy(marks, ({ agent }) => agent),
    ([name, group]) => ({ name, commits: group.length }),
  ).sort((a, b) => b.commits - a.commits || compareText(a.name, b.name))
