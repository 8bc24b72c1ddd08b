/** Where steady use of agents began, and how the code changed before and after. */
import { consecutivePairs, sumBy } from '../collections.ts'
import type { Sample } from '../trajectory/samples.ts'
import type { Intake, MarkTally } from './intake.ts'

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

/** The mean change per commit over some segments. */
export interface Pace {
  commits: number
  deltaLoc: number
  deltaFlaggedLines: number
  deltaHighCcMass: number
}

export interface AgentUse extends AgentFacts {
  /** The arrival among the samples: 2.5 is halfway from sample 2 to 3. Null when it lies outside them. */
  arrivalIndex: number | null
  /** Null with no segment wholly on that side. The segment that holds the arrival is in neither. */
  before: Pace | null
  after: Pace | null
}

/** Of `window` commits in a row, at least `leastMarked` are marked, with no more than `longestGap` between marks. */
export const STEADY_USE = { window: 50, leastMarked: 5, longestGap: 9 }

/**
 * The position of the first marked commit from which marks keep coming, or -1. A trial or one burst does not
 * count. Bots are passed over, since a flood of version bumps says nothing of how the code is written.
 */
export function findArrival(intakes: Intake[]): number {
  const commits = intakes.flatMap(({ marks, bot }, position) =>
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

interface Segment {
  before: Sample
  after: Sample
  /** Its place in the commits since the first sample. */
  start: number
  end: number
}

export function agentUseOf(facts: AgentFacts, samples: Sample[]): AgentUse {
  if (!facts.arrival) return { ...facts, arrivalIndex: null, before: null, after: null }
  const { commitsBefore } = facts.arrival
  const segments = segmentsOf(samples)
  const holder = segments.find(({ start, end }) => start <= commitsBefore && commitsBefore < end)
  return {
    ...facts,
    arrivalIndex: holder
      ? holder.before.index + (commitsBefore - holder.start) / (holder.end - holder.start)
      : null,
    before: paceOf(segments.filter(({ end }) => end <= commitsBefore)),
    after: paceOf(segments.filter(({ start }) => start >= commitsBefore)),
  }
}

function segmentsOf(samples: Sample[]): Segment[] {
  let end = 0
  return consecutivePairs(samples).map(([before, after]) => {
    const start = end
    end += after.commits ?? 0
    return { before, after, start, end }
  })
}

function paceOf(segments: Segment[]): Pace | null {
  const comparable = segments.filter(({ before, after }) => before.isComparable && after.isComparable)
  const commits = sumBy(comparable, ({ start, end }) => end - start)
  if (commits === 0) return null
  const perCommit = (count: 'size' | 'flaggedLines' | 'highCcMass'): number =>
    sumBy(comparable, ({ before, after }) => after[count] - before[count]) / commits
  return {
    commits,
    deltaLoc: perCommit('size'),
    deltaFlaggedLines: perCommit('flaggedLines'),
    deltaHighCcMass: perCommit('highCcMass'),
  }
}
