import type { AgentFacts } from '../analysis/agents/arrival.ts'
import { markedShare, type MarkTally } from '../analysis/agents/incoming.ts'
import type { AroundAgents } from '../analysis/trajectory/around-agents.ts'
import { LEAST_FOR_A_RATE, type Rate } from '../analysis/trajectory/rates.ts'
import {
  firstFew,
  formatCount,
  formatPercent,
  formatRatio,
  isoDate,
  plural,
  signed,
} from '../model/format.ts'
import { METRICS, RATIO_IDS, type Metrics } from '../rulers/metrics/index.ts'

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

export function describeAroundAgents({ date, before, after }: AroundAgents, metrics: Metrics): string {
  if (!before || !after) return `There is too little to say about agents: no code here is older than ${date}.`
  const counts = ({ commits, added }: Rate): string =>
    `${plural(added.lines, 'line')} in ${plural(commits, 'commit')}`
  const [was, is] = [before.perThousandLines, after.perThousandLines]
  if (!was || !is)
    return `There is too little to say about agents: ${counts(before)} before ${date}, and ${counts(after)} since. Each side takes ${LEAST_FOR_A_RATE.commits} commits and ${plural(LEAST_FOR_A_RATE.lines, 'line')}.`
  const rates = RATIO_IDS.map((id) => {
    const { numerator } = METRICS[id]
    return `${metrics[id].unit} ${formatCount(was[numerator])} before and ${formatCount(is[numerator])} after`
  })
  return `Agents arrived on ${date}. Per 1,000 lines added: ${rates.join(', ')} (${counts(before)} before, ${counts(after)} after).`
}
