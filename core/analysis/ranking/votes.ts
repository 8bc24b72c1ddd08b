/** The blind vote: what the log holds, which of it counts, and the ratings that follow. */
import { remembered, sumBy } from '../../model/collections.ts'
import type { Span } from '../../model/span.ts'
import { passes, type Filters } from '../../select/filters.ts'

/** Which function was flagged as the sloppier. */
export const CHOICES = ['left', 'right', 'both', 'skip'] as const
export type Choice = (typeof CHOICES)[number]

/** Where a function of a pair came from. */
export interface Origin extends Span {
  /** The repository's source, which outlasts its id. */
  repo: string
  commit: string
  path: string
  isTest: boolean
}

export interface Vote {
  /** The token that the pair was served under. */
  pair: string
  castAtMs: number
  /** From serving the pair to receiving the vote. */
  elapsedMs: number
  choice: Choice
  language: string
  left: Origin
  right: Origin
}

export interface Rated {
  rating: number
  votes: number
}

export const MIN_READING_MS = 2000
export const VOTES_NEEDED = 10
export const UNRATED: Readonly<Rated> = { rating: 1500, votes: 0 }

/** Elo's K: the most that one vote can move a rating. */
const K = 32
/** The side that is flagged loses, and flagging both is a draw. */
const POINTS_FOR_LEFT = { left: 0, right: 1, both: 0.5 }

export const isCounted = <Cast extends Pick<Vote, 'choice' | 'elapsedMs'>>(
  vote: Cast,
): vote is Cast & { choice: keyof typeof POINTS_FOR_LEFT } =>
  vote.choice !== 'skip' && vote.elapsedMs >= MIN_READING_MS

/** Replays the log, oldest first, as Elo. A vote takes part when the filters keep both of its functions. */
export function ratingsOf(log: Vote[], filters: Filters): Map<string, Rated> {
  const ratings = new Map<string, Rated>()
  const ratingOf = ({ repo }: Origin): Rated => remembered(ratings, repo, () => ({ ...UNRATED }))
  for (const { choice, language, left, right } of log.filter(isCounted)) {
    if (![left, right].every((origin) => passes(filters, { ...origin, language }))) continue
    const [first, second] = [ratingOf(left), ratingOf(right)]
    const expected = 1 / (1 + 10 ** ((second.rating - first.rating) / 400))
    const gain = K * (POINTS_FOR_LEFT[choice] - expected)
    first.rating += gain
    second.rating -= gain
    first.votes++
    second.votes++
  }
  return ratings
}

export const votesMissing = ({ votes }: Pick<Rated, 'votes'>): number => Math.max(VOTES_NEEDED - votes, 0)

/** The fewest further votes that could give each all that it needs. A vote counts for two repositories. */
export const votesToGo = (repos: Pick<Rated, 'votes'>[]): number =>
  Math.max(Math.ceil(sumBy(repos, votesMissing) / 2), ...repos.map(votesMissing))
