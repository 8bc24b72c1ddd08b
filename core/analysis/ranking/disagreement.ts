/** Holds the order that the vote gives against the order that the metrics give. */
import { sumBy } from '../../model/collections.ts'
import { AXES, type Axis } from './axes.ts'
import { placeOf, type Scored } from './ranking.ts'

type Lenses = Pick<Scored, 'scores' | 'mechanical' | 'vote'>

/** Of the pairs of repositories that neither lens ties, how many both put in the same order. */
interface Agreement {
  agreed: number
  pairs: number
}

export interface Disagreement<Row> {
  overall: Agreement
  byAxis: (Agreement & { axis: Axis })[]
  /** How many repositories have a vote. Places are among these. */
  voted: number
  /** Each that the lenses put on opposite sides of another, the widest gap first. */
  disputed: { row: Row; mechanicalPlace: number; votePlace: number }[]
}

export function disagreementOf<Row extends Lenses>(rows: Row[]): Disagreement<Row> {
  const voted = rows.filter((row): row is Row & { vote: number } => row.vote !== null)
  const mechanicalOf = ({ mechanical }: Lenses): number => mechanical
  const [mechanicals, votes] = [voted.map(mechanicalOf), voted.map(({ vote }) => vote)]
  const disputed = voted
    .filter((row) => voted.some((other) => accordOf(row, other, mechanicalOf) < 0))
    .map((row) => ({
      row,
      mechanicalPlace: placeOf(row.mechanical, mechanicals),
      votePlace: placeOf(row.vote, votes),
    }))
  const gapOf = (each: (typeof disputed)[number]): number => Math.abs(each.votePlace - each.mechanicalPlace)
  return {
    overall: agreementOf(voted, mechanicalOf),
    byAxis: AXES.map((axis) => ({ axis, ...agreementOf(voted, ({ scores }) => scores[axis]) })),
    voted: voted.length,
    disputed: disputed.sort((a, b) => gapOf(b) - gapOf(a)),
  }
}

type ScoreOf = (row: Lenses) => number | null

function agreementOf(rows: Lenses[], scoreOf: ScoreOf): Agreement {
  const accords = rows.flatMap((row, position) =>
    rows.slice(0, position).map((other) => accordOf(row, other, scoreOf)),
  )
  return { agreed: sumBy(accords, (accord) => Number(accord > 0)), pairs: sumBy(accords, Math.abs) }
}

/** 1 when the score orders the two as the vote does, −1 when the other way round, and 0 for a tie or an unknown. */
const accordOf = (a: Lenses, b: Lenses, scoreOf: ScoreOf): number =>
  orderOf(scoreOf(a), scoreOf(b)) * orderOf(a.vote, b.vote)

const orderOf = (a: number | null, b: number | null): number =>
  a === null || b === null ? 0 : Math.sign(a - b)
