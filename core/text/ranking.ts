/** What the index says of itself. */
import type { Disagreement } from '../analysis/ranking/disagreement.ts'
import type { Scored } from '../analysis/ranking/ranking.ts'
import { formatCount, listOfSome, plural } from '../model/format.ts'

const MAX_NAMED = 3

export const namesOrCount = (labels: string[]): string =>
  listOfSome(labels.length > MAX_NAMED + 1 ? labels.slice(0, MAX_NAMED) : labels, labels.length)

/** `rows` are cleanest first. */
export function standingsInWords(rows: (Pick<Scored, 'index' | 'place'> & { label: string })[]): string {
  const [first, last] = [rows[0], rows.at(-1)]
  if (!first || !last || first.place === last.place) return `All ${rows.length} score the same.`
  const clauseOf = ({ place, index }: typeof first, word: string): string => {
    const tied = rows.filter((row) => row.place === place).map(({ label }) => label)
    return `${namesOrCount(tied)} ${tied.length > 1 ? 'rank' : 'ranks'} ${word}, at ${formatCount(index)}`
  }
  return `${clauseOf(first, 'cleanest')}; ${clauseOf(last, 'sloppiest')}.`
}

export function agreementInWords({ overall: { agreed, pairs } }: Disagreement<unknown>): string {
  if (pairs === 0) return 'No two repositories are told apart by both the vote and the metrics yet.'
  const compared = plural(pairs, 'pair of repositories', 'pairs of repositories')
  return `The vote and the metrics agree on the order of ${formatCount(agreed)} of ${compared}.`
}
