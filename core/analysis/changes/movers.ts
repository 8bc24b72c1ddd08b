/**
 * Says why a line moved between two frames. Invariant: the movers' contributions and the
 * denominator's part add up to the change, where a ratio with nothing under it counts as 0.
 */
import type { Facts, FactsOf } from '../../facts/measure/facts.ts'
import { groupBy, recordOf, sumBy, unique } from '../../model/collections.ts'
import { countBehind, isHighComplexity, massOf, ratio, type Counts } from '../../model/counts.ts'
import { filesWhere, totalsOf, type ScoredFile } from '../../model/files.ts'
import { lineCountOf, type Span } from '../../model/span.ts'
import {
  denominatorOf,
  METRIC_IDS,
  METRICS,
  type MetricId,
  type Metrics,
} from '../../rulers/metrics/index.ts'
import { passes, type Filters } from '../../select/filters.ts'
import { stateAt, type FunctionHistory, type FunctionState } from '../../track/function-history.ts'
import type { Pair } from '../../track/matching.ts'
import { gainIn } from '../../track/pair-files.ts'
import { Series, type Frame } from '../../track/series.ts'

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

/** A rule or a clone group that a file has more or less of. The spans are from the later frame, if it has any. */
export interface Cause {
  /** Null for a clone group. */
  rule: string | null
  advice: boolean
  before: number
  after: number
  spans: Span[]
}

/** Erosion is told by function, and every other metric by file. */
export type Movers = Record<Exclude<MetricId, 'erosion'>, Breakdown<FileMover & { causes: Cause[] }>> & {
  erosion: Breakdown<FunctionMover>
}

const MOVERS_LISTED = 40
const SPANS_LISTED = 8

/** `from` and `to` are frames of `series`, which has been through the filters. The histories have not. */
export function moversOf(
  series: Series,
  [from, to]: [Frame, Frame],
  histories: FunctionHistory[],
  filters: Filters,
): Movers {
  const { metrics } = series.ruler
  const within = (state: FunctionState | null): FunctionState | null =>
    state && passes(filters, state) ? state : null
  const functions = histories.map((history) => ({
    before: within(stateAt(history, from.index)),
    after: within(stateAt(history, to.index)),
    history,
  }))
  const byFile = recordOf(METRIC_IDS, (id) => {
    const count = countBehind(METRICS[id].numerator)
    const { movers, ...rest } = breakDown(id, metrics, [from, to], series.changed(from, to), (pair) =>
      gainIn(pair, count),
    )
    const causes = (pair: Pair<ScoredFile>): Cause[] =>
      id === 'verbosity' ? causesOf(pair, series.factsOf) : []
    return { ...rest, movers: movers.map((pair) => ({ ...fileMover(pair), causes: causes(pair) })) }
  })
  const erosion = breakDown(
    'erosion',
    metrics,
    [from, to],
    functions,
    ({ before, after }) => highMass(after) - highMass(before),
  )
  return { ...byFile, erosion }
}

const highMass = (state: FunctionState | null): number =>
  state && isHighComplexity(state) ? massOf(state) : 0

/** n1/d1 − n0/d0 = (n1 − n0)/d1 + n0·(1/d1 − 1/d0). With no denominator, the metric is the numerator itself. */
function breakDown<Item>(
  id: MetricId,
  metrics: Metrics,
  [from, to]: [Frame, Frame],
  items: Item[],
  gainOf: (item: Item) => number,
): Breakdown<Item> {
  const numerator = countBehind(METRICS[id].numerator)
  const inTests = (frame: Frame): number =>
    denominatorOf(id, totalsOf(filesWhere(frame, ({ isTest }) => isTest)), metrics)
  const [n0, n1] = [from.totals[numerator], to.totals[numerator]]
  const [d0, d1] = [denominatorOf(id, from.totals, metrics), denominatorOf(id, to.totals, metrics)]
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
      inTests: inTests(to) - inTests(from),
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
  const [earlier, later] = [spansByCause(before && factsOf(before)), spansByCause(after && factsOf(after))]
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
        advice: shown.some((span) => span.advice),
        before: old.length,
        after: now.length,
        spans: shown.slice(0, SPANS_LISTED).map(({ startLine, endLine }) => ({ startLine, endLine })),
      }
    })
}

/** By rule id, or by a clone group's shape. */
const spansByCause = (facts: Facts | undefined): Map<string | number, (Span & { advice?: boolean })[]> =>
  new Map<string | number, Span[]>([
    ...groupBy(facts?.clones ?? [], ({ shape }) => shape),
    ...groupBy(facts?.hits ?? [], ({ rule }) => rule),
  ])
