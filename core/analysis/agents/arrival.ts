/** Where steady use of agents began. */
import { consecutivePairs } from '../../model/collections.ts'
import type { IncomingCommits, MarkTally } from './incoming.ts'

export interface Arrival {
  commit: string
  committedAtMs: number
  /** The commits between the first sample and it. Below 0 when it is, or came before, the first sample. */
  commitsBefore: number
}

/** What a scan learned of agent marks. */
export interface AgentFacts extends MarkTally {
  /** Found in the whole history, whatever the range. */
  arrival: Arrival | null
}

/** Of `window` commits in a row, at least `leastMarked` are marked, with no more than `longestGap` between marks. */
export const STEADY_USE = { window: 50, leastMarked: 5, longestGap: 9 }

/**
 * The position of the first marked commit from which marks keep coming, or -1. A trial or one burst does not
 * count. Bots are passed over, since a flood of version bumps says nothing of how the code is written.
 */
export function findArrival(incoming: IncomingCommits[]): number {
  const commits = incoming.flatMap(({ marks, bot }, position) =>
    bot ? [] : { position, isMarked: marks.length > 0 },
  )
  const first = commits.find(
    ({ isMarked }, start) => isMarked && isSteady(commits.slice(start, start + STEADY_USE.window)),
  )
  return first?.position ?? -1
}

function isSteady(window: { isMarked: boolean }[]): boolean {
  const marked = window.flatMap(({ isMarked }, position) => (isMarked ? position : []))
  return (
    marked.length >= STEADY_USE.leastMarked &&
    consecutivePairs([...marked, window.length]).every(
      ([one, next]) => next - one - 1 <= STEADY_USE.longestGap,
    )
  )
}
