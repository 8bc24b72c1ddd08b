/** Wording that only the pages need. The rest is in core/model/format.ts. */
import { CC_LIMIT, type Complexity } from '../core/model/counts.ts'
import { capitalised, formatCount, formatRatio, isoDate } from '../core/model/format.ts'
import { isRatio, METRIC_NAMES, type MetricId } from '../core/rulers/metrics/index.ts'
import type { Metric } from '../core/rulers/metrics/metric.ts'
import type { RulerId } from '../core/select/settings.ts'

export const RULER_LABELS: Record<RulerId, string> = { paper: 'Paper', review: 'Review' }

/** What a function must be to count toward erosion. */
export const ERODING: Record<RulerId, string> = { paper: `above CC ${CC_LIMIT}`, review: 'tangled' }

export const MASS_MEANING = 'A function’s mass is its complexity (CC) times the square root of its lines.'

/** Where a change is shown, that of size goes by its own name. */
export const CHANGE_NAMES: Record<MetricId, string> = { ...METRIC_NAMES, loc: 'ΔLOC' }

export const deltaName = ({ numerator, unit }: Metric): string =>
  numerator === 'size' ? 'ΔLOC' : capitalised(unit)

export const formatComplexity = ({ cc, cognitive }: Complexity): string =>
  cognitive === undefined ? `CC ${cc}` : `CC ${cc}, cognitive ${cognitive}`

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 })

export const formatCompact = (value: number): string => compact.format(value).replace('-', '−')

const MINUTE_MS = 60_000
const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' })

export function timeAgo(ms: number): string {
  const minutes = Math.floor((Date.now() - ms) / MINUTE_MS)
  const [hours, days] = [Math.floor(minutes / 60), Math.floor(minutes / 60 / 24)]
  if (days > 30) return isoDate(ms)
  if (days > 0) return relative.format(-days, 'day')
  if (hours > 0) return relative.format(-hours, 'hour')
  return minutes > 0 ? relative.format(-minutes, 'minute') : 'just now'
}

/** The class that colours a change in flagged lines, mass or a ratio, where more is worse. */
export function toneOf(change: number): 'bad' | 'good' | 'muted' {
  if (change === 0) return 'muted'
  return change > 0 ? 'bad' : 'good'
}

/** A ratio to some decimals, or an amount as a whole number. */
export const formatScore = (metric: MetricId, value: number | null, digits = 3): string =>
  isRatio(metric) ? formatRatio(value, digits) : formatCount(value)
