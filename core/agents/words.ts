import { formatCount, formatPercent, isoDate, plural } from '../format.ts'
import type { AgentFacts } from './arrival.ts'
import { markedShare, type MarkTally } from './intake.ts'

export const MARKS_CAVEAT =
  'Marks are read from authors and messages, inside merges too. Many agents leave none, so unmarked says nothing of who wrote a commit.'

const AGENTS_NAMED = 3

export function describeTally(tally: MarkTally): string {
  const { marked, authored, agents } = tally
  const named = agents.slice(0, AGENTS_NAMED).map(({ name, commits }) => `${name} ${formatCount(commits)}`)
  const which = marked === 0 ? '' : ` (${named.join(', ')}${agents.length > AGENTS_NAMED ? ', …' : ''})`
  return `${formatCount(marked)} of ${plural(authored, 'non-merge commit')}${which}`
}

export function describeAgentUse(facts: AgentFacts): string {
  const since = facts.arrival
    ? `Steady use began ${isoDate(facts.arrival.committedAtMs)}.`
    : 'Use was never steady.'
  return `Agent-marked: ${formatPercent(markedShare(facts))}, ${describeTally(facts)}. ${since}`
}
