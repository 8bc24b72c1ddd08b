/** How the code changed before and after steady use of agents began. */
import { consecutivePairs, sumBy } from '../../model/collections.ts'
import type { Amount } from '../../model/counts.ts'
import { deltasFrom, type Deltas } from '../../rulers/metrics/index.ts'
import type { AgentFacts } from '../agents/arrival.ts'
import type { Sample } from './samples.ts'

/** The mean change per commit over some segments. */
export interface Pace extends Deltas {
  commits: number
}

export interface AgentUse extends AgentFacts {
  /** The arrival among the samples: 2.5 is halfway from sample 2 to 3. Null when it lies outside them. */
  arrivalIndex: number | null
  /** Null with no segment wholly on that side. The segment that holds the arrival is in neither. */
  before: Pace | null
  after: Pace | null
}

/** Two samples in a row, with their places among the commits since the first sample. */
type Segment = Record<'before' | 'after', Sample> & Record<'start' | 'end', number>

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
  const perCommit = (amount: Amount): number =>
    sumBy(comparable, ({ before, after }) => after[amount] - before[amount]) / commits
  return { commits, ...deltasFrom(perCommit) }
}
