/** Invariant: the rows' changes add up to the difference between the totals at the two ends. */
import { sumBy } from '../../model/collections.ts'
import { ratio } from '../../model/counts.ts'
import { gapOf, type Ratio } from '../../rulers/references.ts'
import { agentOf, tallyMarks, type MarkTally } from '../agents/incoming.ts'
import { deltaOf, isPartial, subtract, type FileEdit, type LedgerEntry, type Totals } from './entry.ts'

/** What a commit's files gained, each taken alone, so that tidying one does not hide what another was given. */
export interface Added {
  lines: number
  flaggedLines: number
  highCcMass: number
}

export interface LedgerRow {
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
  verbosity: number | null
  erosion: number | null
  /** A changed file was past a limit, so its change in flagged lines and mass is no guide. */
  isPartial: boolean
  damage: number | null
  /** 1 did the most damage. Null for those that did none. */
  rank: number | null
}

/** Works back from the totals after the newest entry. The entries come newest first, and the rows oldest first. */
export function rowsOf(entries: LedgerEntry[], end: Totals): LedgerRow[] {
  let totals = end
  const steps = entries.map((entry) => ({
    entry,
    after: totals,
    before: (totals = subtract(totals, deltaOf(entry))),
  }))
  const scale = {
    lines: Math.max(totals.lines, end.lines),
    totalMass: Math.max(totals.totalMass, end.totalMass),
  }
  const rows = steps.map(({ entry, before, after }) => rowOf(entry, settled(before), settled(after), scale))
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

type Scale = Pick<Totals, 'lines' | 'totalMass'>

function rowOf(entry: LedgerEntry, before: Totals, after: Totals, scale: Scale): LedgerRow {
  const { commit, committedAtMs, subject, incoming, edits } = entry
  const agent = agentOf(incoming)
  // Taken between rounded totals, so that the figures still add up as they are printed.
  const highCcMass = rounded(rounded(after.highCcMass) - rounded(before.highCcMass))
  const delta = entry.previous === null ? null : { ...subtract(after, before), highCcMass }
  return {
    commit,
    committedAtMs,
    subject,
    agent,
    evidence: incoming.marks.find((mark) => mark.agent === agent)?.evidence ?? null,
    bot: incoming.bot,
    commits: incoming.commits,
    marks: tallyMarks([incoming]),
    files: edits.length,
    delta,
    added: {
      lines: sumBy(edits, ({ linesAdded }) => linesAdded),
      flaggedLines: sumBy(edits, (edit) => Math.max(gainIn(edit, 'flaggedLines'), 0)),
      highCcMass: sumBy(edits, (edit) => Math.max(gainIn(edit, 'highCcMass'), 0)),
    },
    verbosity: ratio(after.flaggedLines, after.lines),
    erosion: ratio(after.highCcMass, after.totalMass),
    isPartial: isPartial(entry),
    damage: delta && !isPartial(entry) ? damageOf(delta, scale) : null,
    rank: null,
  }
}

const gainIn = ({ before, after }: FileEdit, count: 'flaggedLines' | 'highCcMass'): number =>
  (after?.counts[count] ?? 0) - (before?.counts[count] ?? 0)

/**
 * What a commit added to the two ratios, each in units of the distance from its human mean to its agent mean.
 * All commits are divided by one size: deleting clean code is no damage, and adding some is no repair.
 */
function damageOf({ flaggedLines, highCcMass }: Totals, { lines, totalMass }: Scale): number {
  const part = (metric: Ratio, gain: number, whole: number): number =>
    gain / Math.max(whole, 1) / gapOf(metric)
  return part('verbosity', flaggedLines, lines) + part('erosion', highCcMass, totalMass)
}

/** Subtracting masses leaves a trace where there should be nothing. The counts of functions are exact. */
export const settled = (totals: Totals): Totals => ({
  ...totals,
  totalMass: totals.functions === 0 ? 0 : totals.totalMass,
  highCcMass: totals.highCcFunctions === 0 ? 0 : totals.highCcMass,
})

const rounded = (mass: number): number => Math.round(mass * 1e6) / 1e6
