/** The index: both lenses on a scale of 0 to 100, and their blend. After the method of the Slop Index. */
import { sumBy } from '../../model/collections.ts'
import { AXES, type Axis, type Figures } from './axes.ts'
import { votesMissing, type Rated } from './votes.ts'

export const MIN_REPOSITORIES = 3
export const VOTE_WEIGHT = 0.4

export interface Entrant extends Rated {
  figures: Figures
}

export interface Scored {
  /** An axis is null where the figure is unknown, or there is no other to hold it against. */
  scores: Record<Axis, number | null>
  /** The mean of the known axes. */
  mechanical: number
  /** Null before the first vote. */
  vote: number | null
  index: number
  /** Counts from 1. Equal indexes share a place. */
  place: number
}

export interface Ranking<Entry> {
  /** Cleanest first. Empty when too few can be ranked. */
  rows: (Entry & Scored)[]
  /** Those with no code to score. */
  unscored: Entry[]
  /** Whether the vote is a part of the index. */
  isBlended: boolean
}

export function rank<Entry extends Entrant>(entries: Entry[]): Ranking<Entry> {
  const unscored = entries.filter(({ figures }) => figures.advice === null)
  const entrants = entries.filter((entry) => !unscored.includes(entry))
  if (entrants.length < MIN_REPOSITORIES) return { rows: [], unscored, isBlended: false }
  const isBlended = entrants.every((entrant) => votesMissing(entrant) === 0)
  const scales = AXES.map((axis) => [axis, scaleOf(entrants, ({ figures }) => figures[axis])] as const)
  const voteScale = scaleOf(entrants, ({ rating, votes }) => (votes === 0 ? null : -rating))
  const rows = entrants.map((entrant) => {
    const scores = Object.fromEntries(
      scales.map(([axis, scale]) => [axis, scale(entrant)]),
    ) as Scored['scores']
    const known = Object.values(scores).filter((score) => score !== null)
    const mechanical = settled(sumBy(known, (score) => score) / known.length)
    const vote = voteScale(entrant)
    const index =
      isBlended && vote !== null ? settled(VOTE_WEIGHT * vote + (1 - VOTE_WEIGHT) * mechanical) : mechanical
    return { ...entrant, scores, mechanical, vote, index }
  })
  const indexes = rows.map(({ index }) => index)
  return {
    rows: rows
      .map((row) => ({ ...row, place: placeOf(row.index, indexes) }))
      .sort((a, b) => a.place - b.place),
    unscored,
    isBlended,
  }
}

export const placeOf = (score: number, scores: number[]): number =>
  1 + scores.filter((other) => other > score).length

/** Min-max: the least value scores 100 and the greatest 0. When all are equal, all are the cleanest. */
function scaleOf<Item>(items: Item[], valueOf: (item: Item) => number | null): (item: Item) => number | null {
  const known = items
    .map(valueOf)
    .filter((value) => value !== null)
    .map(settled)
  const [least, greatest] = [Math.min(...known), Math.max(...known)]
  return (item) => {
    const value = valueOf(item)
    if (value === null || known.length < 2) return null
    return least === greatest ? 100 : settled((100 * (greatest - settled(value))) / (greatest - least))
  }
}

/** Equal sums can differ in their last bits, which min-max would stretch into 0 against 100. */
const settled = (value: number): number => Number(value.toFixed(9))
