import type { Place } from '../scope/filters.ts'
import type { Metric } from '../trajectory/references.ts'

export const ALERT_TITLES = {
  'complexity-crossing': 'Complexity crossing',
  'band-crossing': 'Left the human band',
  'clone-jump': 'Clone jump',
}

export type AlertKind = keyof typeof ALERT_TITLES

const STATUSES = ['open', 'event', 'resolved'] as const

export type AlertStatus = (typeof STATUSES)[number]

/** One story: opened here, worse there, resolved when the code was fixed or removed. Samples go by their index. */
export interface Alert {
  kind: AlertKind
  status: AlertStatus
  /** The chart that it is marked on. */
  metric: Metric
  /** Where it was last seen. Null for an alert on the whole scan. */
  place: (Place & { line: number | null }) | null
  /** The function or metric. */
  name: string
  opened: number
  worsened: number[]
  resolved: number | null
  /** The mass or lines at stake. */
  stake: number
  /** What happened, with the figures before and after. */
  message: string
  nextStep: string
}

/** An alert on a piece of code, rather than on a metric. */
export type CodeAlert = Alert & { place: NonNullable<Alert['place']> }

/** Open alerts first, and among equals the one with the most at stake. */
export const byUrgency = (a: Alert, b: Alert): number =>
  STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || b.stake - a.stake || b.opened - a.opened
