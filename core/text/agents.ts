import type { AgentFacts } from '../analysis/agents/arrival.ts'
import { markedShare, type MarkTally } from '../analysis/agents/incoming.ts'
import {
  firstFew,
  formatCount,
  formatPercent,
  formatRatio,
  isoDate,
  plural,
  signed,
} from '../model/format.ts'

export const MARKS_CAVEAT =
  'Marks are read from authors and messages, inside merges too. Many agents leave none, so unmarked says nothing of who wrote a commit.'

export const formatPace = (value: number | null): string =>
  signed(value, (magnitude) => formatRatio(magnitude, 1))

const AGENTS_NAMED = 3

export function describeTally(tally: MarkTally): string {
  const { marked, authored, agents } = tally
  const named = agents.map(({ name, commits }) => `${name} ${formatCount(commits)}`)
  const which = marked === 0 ? '' : ` (${firstFew(named, AGENTS_NAMED)})`
  return `${formatCount(marked)} of ${plural(authored, 'non-merge commit')}${which}`
}

export const describeArrival = ({ arrival }: AgentFacts): string =>
  arrival ? `Steady use began ${isoDate(arrival.committedAtMs)}.` : 'Use was never steady.'

export const describeAgentUse = (facts: AgentFacts): string =>
  `Agent-marked: ${formatPercent(markedShare(facts))}, ${describeTally(facts)}. ${describeArrival(facts)}`
