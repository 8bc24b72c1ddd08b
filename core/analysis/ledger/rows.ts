/** Invariant: the rows' changes add up to the difference between the totals at the two ends. */
import { recordOf, sumBy } from '../../model/collections.ts'
import { subtract, totalsFrom, type Totals } from '../../model/counts.ts'
import { denominatorOf, METRICS, RATIO_AMOUNTS, scoresOf, type Scores } from '../../rulers/metrics/index.ts'
import { GRADED_RATIOS, unitOf } from '../../rulers/reference.ts'
import { gainIn, isEdit } from '../../track/pair-files.ts'
import type { Series } from '../../track/series.ts'
import { agentOf, tallyMarks, type MarkTally } from '../agents/incoming.ts'
import { rateFrom, type Added, type Rate } from '../trajectory/rates.ts'
import { isPartial } from './entry.ts'
import type { LedgerStep } from './steps.ts'

/** The scores are those after the commit. */
export interface LedgerRow extends Scores {
  commit: string
  committedAtMs: number
  subject: string
  /** Null when it is unmarked. */
  agent: string | null
  /** One of that agent's marks. */
  evidence: string | null
  bot: string | null
  /** Itself, and those that it merged. */
  commits: number
  marks: MarkTally
  files: number
  /** Null for the first commit of a range. */
  delta: Totals | null
  added: Added
  /** A changed file was past a limit, so its change in flagged lines and mass is no guide. */
  isPartial: boolean
  damage: number | null
  /** 1 did the most damage. Null for those that did none. */
  rank: number | null
}

type Gauge = Pick<Series, 'ruler' | 'reference'>

/** The steps come newest first, and the rows oldest first. */
export function rowsOf(steps: LedgerStep[], gauge: Gauge): LedgerRow[] {
  const ends = [steps[0]?.after, steps.at(-1)?.before]
  const scale = totalsFrom((amount) => Math.max(1, ...ends.map((end) => end?.totals[amount] ?? 0)))
  const rows = steps.map((step) => rowOf(step, scale, gauge))
  const ranks = new Map(
    worstFirst(rows, ({ damage }) => damage ?? 0).map((row, position) => [row, position + 1]),
  )
  return rows.map((row) => ({ ...row, rank: ranks.get(row) ?? null })).reverse()
}

/** Those that did any harm, by this measure of it. */
export const worstFirst = <Row>(rows: Row[], harmOf: (row: Row) => number): Row[] =>
  rows
    .map((row) => ({ row, harm: harmOf(row) }))
    .filter(({ harm }) => harm > 0)
    .sort((a, b) => b.harm - a.harm)
    .map(({ row }) => row)

function rowOf({ entry, before, after }: LedgerStep, scale: Totals, gauge: Gauge): LedgerRow {
  const { commit, committedAtMs, subject, incoming, edits } = entry
  const agent = agentOf(incoming)
  // Taken between rounded totals, so that the figures still add up as they are printed.
  const printed = recordOf(RATIO_AMOUNTS, (amount) =>
    rounded(rounded(after.totals[amount]) - rounded(before.totals[amount])),
  )
  const delta = entry.previous === null ? null : { ...subtract(after.totals, before.totals), ...printed }
  return {
    commit,
    committedAtMs,
    subject,
    agent,
    evidence: incoming.marks.find((mark) => mark.agent === agent)?.evidence ?? null,
    bot: incoming.bot,
    commits: incoming.commits,
    marks: tallyMarks([incoming]),
    files: edits.filter(isEdit).length,
    delta,
    added: {
      lines: sumBy(edits, ({ linesAdded }) => linesAdded),
      ...recordOf(RATIO_AMOUNTS, (amount) => sumBy(edits, (edit) => Math.max(gainIn(edit, amount), 0))),
    },
    ...scoresOf(after.totals, gauge.ruler.metrics),
    isPartial: isPartial(entry),
    damage: delta && !isPartial(entry) ? damageOf(delta, scale, gauge) : null,
    rank: null,
  }
}

/**
 * What a commit added to the two ratios, each in units of the distance from its human mean to its agent mean.
 * All commits are divided by one size: deleting clean code is no damage, and adding some is no repair.
 */
const damageOf = (delta: Totals, scale: Totals, { ruler, reference }: Gauge): number =>
  sumBy(
    GRADED_RATIOS,
    (id) => delta[METRICS[id].numerator] / denominatorOf(id, scale, ruler.metrics) / unitOf(id, reference),
  )

const rounded = (mass: number): number => Math.round(mass * 1e6) / 1e6

export type Rates = Record<'marked' | 'unmarked', Rate>

export function ratesOf(rows: LedgerRow[]): Rates {
  const scored = rows.filter(({ files, isPartial }) => files > 0 && !isPartial)
  return {
    marked: rateOf(scored.filter(({ agent }) => agent !== null)),
    unmarked: rateOf(scored.filter(({ agent }) => agent === null)),
  }
}

function rateOf(rows: LedgerRow[]): Rate {
  const total = (count: keyof Added): number => sumBy(rows, ({ added }) => added[count])
  return rateFrom(rows.length, { lines: total('lines'), ...recordOf(RATIO_AMOUNTS, total) })
}
