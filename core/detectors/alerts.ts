/** Runs the detectors. The scan and the check both come through here, so they cannot disagree. */
import { groupBy } from '../model/collections.ts'
import { raisesAlerts, type Filters } from '../select/filters.ts'
import { Series } from '../track/series.ts'
import type { Detector, Episode, Excerpt, Life } from './detector.ts'
import { ALERT_KINDS, DETECTORS, type AlertKind, type Thresholds } from './index.ts'

/** Of the reason for a dismissal. */
export const MAX_REASON_LENGTH = 2000

export type AlertStatus = Life['status'] | 'dismissed'

/** An episode, with the kind that found it and what the user said of it. */
export interface Alert extends Omit<Episode<unknown>, 'status'> {
  kind: AlertKind
  status: AlertStatus
  from: number
  /** Why it was dismissed. */
  reason?: string
}

export interface Dismissal {
  kind: string
  subject: string
  reason: string
}

const MOST_URGENT_FIRST: AlertStatus[] = ['open', 'event', 'resolved', 'dismissed']

function detect(reads: Detector['reads'], series: Series, thresholds: Thresholds): Alert[] {
  return ALERT_KINDS.filter((kind) => DETECTORS[kind].reads === reads).flatMap((kind) =>
    DETECTORS[kind]
      .detect(series, thresholds)
      .map((episode) => ({ kind, ...episode, from: episode.from ?? series.indexBefore(episode.opened) })),
  )
}

/** These are the slow ones, and no filter changes them, so a scan stores them. */
export const alertsInCode = (series: Series, thresholds: Thresholds): Alert[] =>
  detect('code', series.comparable(), thresholds)

/** The same revisions by the ruler shown, and by the one that alerts on code rest on. */
export interface Readings<Read extends Series = Series> {
  shown: Read
  code: Read
}

/** The alerts that some filters show, the most urgent first. */
export function findAlerts(
  { shown, code }: Readings,
  thresholds: Thresholds,
  filters: Filters,
  inCode = alertsInCode(code, thresholds),
): Alert[] {
  const alerting = code.filter({ ...filters, tests: filters.tests && filters.testAlerts })
  return [
    ...inCode.filter((alert) => isShown(alert, filters)),
    ...detect('totals', shown.filter(filters).comparable(), thresholds),
    ...detect('code totals', alerting.comparable(), thresholds),
  ].sort(byUrgency)
}

/** What was wrong at the first frame is no news. The review queue lists it. */
export const newsAmong = (alerts: Alert[]): Alert[] => alerts.filter(({ isInherited }) => !isInherited)

/** Copies belong to every folder that holds one of them. */
const isShown = (alert: Alert, filters: Filters): boolean => {
  const { place } = alert
  return (
    !place || [place, ...latestExcerpts(alert)].some(({ path }) => raisesAlerts(filters, { ...place, path }))
  )
}

export const latestExcerpts = ({ excerpts }: Alert): Excerpt[] =>
  excerpts.filter(({ index }) => index === excerpts.at(-1)?.index)

/** Open alerts first, and among equals the one with the most at stake. */
const byUrgency = (a: Alert, b: Alert): number =>
  MOST_URGENT_FIRST.indexOf(a.status) - MOST_URGENT_FIRST.indexOf(b.status) ||
  b.stake - a.stake ||
  b.opened - a.opened

/** A resolved alert stays resolved: that the code was fixed is the better news. */
export function applyDismissals(alerts: Alert[], dismissals: Dismissal[]): Alert[] {
  const known = groupBy(dismissals, ({ kind, subject }) => `${kind} ${subject}`)
  return alerts
    .map((alert): Alert => {
      const [dismissal] = subjectsOf(alert).flatMap((subject) => known.get(`${alert.kind} ${subject}`) ?? [])
      return dismissal && alert.status !== 'resolved'
        ? { ...alert, status: 'dismissed', reason: dismissal.reason }
        : alert
    })
    .sort(byUrgency)
}

export const subjectsOf = ({ subjects }: Pick<Alert, 'subjects'>): string[] => [
  ...subjects.now,
  ...subjects.before,
]

/** Alerts on one function are one piece of work. Each group stands where its first alert stood. */
export const foldAlerts = <One extends Pick<Alert, 'status' | 'track'>>(alerts: One[]): [One, ...One[]][] => [
  ...groupBy(alerts, (alert) => (alert.track === null ? alert : `${alert.status} ${alert.track}`)).values(),
]

/** The worst alert of each open piece of work. */
export const openWork = <One extends Pick<Alert, 'status' | 'track'>>(alerts: One[]): One[] =>
  foldAlerts(alerts.filter(({ status }) => status === 'open')).map(([worst]) => worst)
