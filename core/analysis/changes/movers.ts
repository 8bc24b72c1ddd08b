/**
 * Says why a line moved between two samples. Invariant: the movers' contributions and the
 * denominator's part add up to the change, where a ratio with nothing under it counts as 0.
 */
import type { Facts } from '../../facts/measure/measure.ts'
import { groupBy, sumBy, unique } from '../../model/collections.ts'
import { isHighComplexity, massOf, ratio, type Counts } from '../../model/counts.ts'
import type { FactsOf, ScoredFile, Stage } from '../../model/files.ts'
import { lineCountOf, type Span } from '../../model/span.ts'
import { passes, type Filters } from '../../select/filters.ts'
import { stateAt, type FunctionHistory, type FunctionState } from '../../track/function-history.ts'
import type { Pair } from '../../track/matching.ts'
import { pairFiles } from '../../track/pair-files.ts'

interface Moved {
  /** Its part of the change, in the metric's own unit. */
  contribution: number
}

export interface Breakdown<Mover> {
  before: number | null
  after: number | null
  /** Those that moved it most, in either direction. */
  movers: (Mover & Moved)[]
  others: Moved & { count: number }
  /** The part that is only a change of the denominator. Below 0 it is dilution, not repair. */
  denominator: Moved & { change: number; inTests: number }
}

interface FunctionMover {
  before: FunctionState | null
  after: FunctionState | null
  history: FunctionHistory
}

export interface FileMover {
  before: { path: string; counts: Counts } | null
  after: { path: string; counts: Counts } | null
}

/** A rule or a clone group that a file has more or less of. The spans are from the later sample, if it has any. */
export interface Cause {
  /** Null for a clone group. */
  rule: string | null
  advice: boolean
  before: number
  after: number
  spans: Span[]
}

export interface Movers {
  erosion: Breakdown<FunctionMover>
  verbosity: Breakdown<FileMover & { causes: Cause[] }>
  loc: Breakdown<FileMover>
}

const MOVERS_LISTED = 40
const SPANS_LISTED = 8

export function moversOf(
  from: Stage,
  to: Stage,
  histories: FunctionHistory[],
  factsOf: FactsOf,
  filters: Filters,
): Movers {
  const kept = ({ files }: Stage): ScoredFile[] => files.filter((file) => passes(filters, file))
  const sides = { before: kept(from), after: kept(to) }
  const pairs = pairFiles(sides.before, sides.after)
  const gainIn = (count: keyof Counts) => (pair: Pair<ScoredFile>) =>
    (pair.after?.counts[count] ?? 0) - (pair.before?.counts[count] ?? 0)
  const within = (state: FunctionState | null): FunctionState | null =>
    state && passes(filters, state) ? state : null
  const functions = histories.map((history) => ({
    before: within(stateAt(history, from.index)),
    after: within(stateAt(history, to.index)),
    history,
  }))
  const verbosity = breakDown(pairs, gainIn('flaggedLines'), sides, 'flaggedLines', 'lines')
  const loc = breakDown(pairs, gainIn('lines'), sides, 'lines')
  return {
    erosion: breakDown(
      functions,
      ({ before, after }) => highMass(after) - highMass(before),
      sides,
      'highCcMass',
      'totalMass',
    ),
    verbosity: {
      ...verbosity,
      movers: verbosity.movers.map((pair) => ({ ...fileMover(pair), causes: causesOf(pair, factsOf) })),
    },
    loc: { ...loc, movers: loc.movers.map(fileMover) },
  }
}

const highMass = (state: FunctionState | null): number =>
  state && isHighComplexity(state) ? massOf(state) : 0

/** n1/d1 − n0/d0 = (n1 − n0)/d1 + n0·(1/d1 − 1/d0). With no denominator, the metric is the numerator itself. */
function breakDown<Item>(
  items: Item[],
  gainOf: (item: Item) => number,
  sides: { before: ScoredFile[]; after: ScoredFile[] },
  numerator: keyof Counts,
  denominator?: keyof Counts,
): Breakdown<Item> {
  const total = (files: ScoredFile[], count?: keyof Counts): number =>
    count ? sumBy(files, ({ counts }) => counts[count]) : 1
  const [n0, n1] = [total(sides.before, numerator), total(sides.after, numerator)]
  const [d0, d1] = [total(sides.before, denominator), total(sides.after, denominator)]
  const inTests = (files: ScoredFile[]): number =>
    total(
      files.filter(({ isTest }) => isTest),
      denominator,
    )
  const moved = items
    .map((item) => ({ ...item, contribution: gainOf(item) / (d1 || d0 || 1) }))
    .filter(({ contribution }) => contribution !== 0)
    .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution))
  const others = moved.slice(MOVERS_LISTED)
  return {
    before: ratio(n0, d0),
    after: ratio(n1, d1),
    movers: moved.slice(0, MOVERS_LISTED),
    others: { count: others.length, contribution: sumBy(others, ({ contribution }) => contribution) },
    denominator: {
      contribution: d0 && d1 ? n0 / d1 - n0 / d0 : 0,
      change: d1 - d0,
      inTests: inTests(sides.after) - inTests(sides.before),
    },
  }
}

function fileMover({ before, after, contribution }: Pair<ScoredFile> & Moved): FileMover & Moved {
  const side = (file: ScoredFile | undefined): FileMover['after'] =>
    file ? { path: file.path, counts: file.counts } : null
  return { before: side(before), after: side(after), contribution }
}

/** The causes that cover the most lines come first. */
function causesOf({ before, after }: Pair<ScoredFile>, factsOf: FactsOf): Cause[] {
  const [earlier, later] = [
    findingsByCause(before && factsOf(before)),
    findingsByCause(after && factsOf(after)),
  ]
  const linesOf = (spans: Span[] = []): number => sumBy(spans, lineCountOf)
  return unique([...later.keys(), ...earlier.keys()])
    .map((key) => ({ key, gain: Math.abs(linesOf(later.get(key)) - linesOf(earlier.get(key))) }))
    .filter(({ gain }) => gain > 0)
    .sort((a, b) => b.gain - a.gain)
    .map(({ key }) => {
      const [old = [], now = []] = [earlier.get(key), later.get(key)]
      const shown = now.length > 0 ? now : old
      return {
        rule: typeof key === 'string' ? key : null,
        advice: shown.some((finding) => finding.advice),
        before: old.length,
        after: now.length,
        spans: shown.slice(0, SPANS_LISTED).map(({ startLine, endLine }) => ({ startLine, endLine })),
      }
    })
}

/** By rule id, or by a clone group's shape. */
const findingsByCause = (facts: Facts | undefined): Map<string | number, (Span & { advice?: boolean })[]> =>
  new Map<string | number, Span[]>([
    ...groupBy(facts?.clones ?? [], ({ shape }) => shape),
    ...groupBy(facts?.hits ?? [], ({ rule }) => rule),
  ])
