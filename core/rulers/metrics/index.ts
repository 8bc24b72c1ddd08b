import { recordOf } from '../../model/collections.ts'
import { ratio, type Amount, type Totals } from '../../model/counts.ts'
import { erosion } from './erosion.ts'
import { loc } from './loc.ts'
import type { Metric, RatioMetric } from './metric.ts'
import { verbosity } from './verbosity.ts'

/** An entry here gets its columns, its trend, its chart, its movers and its row in the check. */
export const METRICS = {
  verbosity,
  erosion,
  loc,
} satisfies Record<string, Metric | RatioMetric>

export type MetricId = keyof typeof METRICS
export type RatioId = { [Id in MetricId]: (typeof METRICS)[Id] extends RatioMetric ? Id : never }[MetricId]

export const isRatio = (id: MetricId): id is RatioId => 'denominator' in METRICS[id]

export const METRIC_IDS = Object.keys(METRICS) as MetricId[]
export const RATIO_IDS = METRIC_IDS.filter(isRatio)
export const METRIC_NAMES = recordOf(METRIC_IDS, (id) => METRICS[id].label)

/** The metrics in the order in which their numerators are listed: size first. */
export const AMOUNT_IDS = METRIC_IDS.toSorted((a, b) => Number(isRatio(a)) - Number(isRatio(b)))
export const AMOUNTS = AMOUNT_IDS.map((id) => METRICS[id])

export type RatioAmount = (typeof METRICS)[RatioId]['numerator']

export const RATIO_AMOUNTS: RatioAmount[] = RATIO_IDS.map((id) => METRICS[id].numerator)

export type Scores = Record<MetricId, number | null>

/** The table as one ruler has it. A ruler may divide by another amount, and use other words. */
export type Metrics = Record<MetricId, Metric> & Record<RatioId, RatioMetric>

/** 1 for a metric that is no ratio. */
export const denominatorOf = (id: MetricId, totals: Totals, metrics: Metrics): number =>
  isRatio(id) ? totals[metrics[id].denominator] : 1

export const scoresOf = (totals: Totals, metrics: Metrics = METRICS): Scores =>
  recordOf(METRIC_IDS, (id) => ratio(totals[metrics[id].numerator], denominatorOf(id, totals, metrics)))

/** Something for each metric's numerator, under the name of its change. */
export type Deltas<Value = number> = Record<(typeof METRICS)[MetricId]['delta'], Value>

export const deltasFrom = <Value>(valueOf: (amount: Amount) => Value): Deltas<Value> =>
  Object.fromEntries(AMOUNTS.map(({ delta, numerator }) => [delta, valueOf(numerator)])) as Deltas<Value>
