/** Runs the detectors. The scan and the check both come through here, so they cannot disagree. */
import { hashText } from '../facts/syntax/hash.ts'
import { groupBy } from '../model/collections.ts'
import { raisesAlerts, type Filters } from '../select/filters.ts'
import { Series } from '../track/series.ts'
import type { Detector, Episode, Excerpt, Life } from './detector.ts'
import { ALERT_KINDS, DETECTORS, type AlertKind, type Thresholds } from './index.ts'
import { directiveOn, type ConfigSilencer } from './silences.ts'

/** Of the reason for a dismissal. */
export const MAX_REASON_LENGTH = 2000

export type AlertStatus = Life['status'] | 'dismissed'

/** An episode, with the kind that found it and what the user said of it. */
export interface Alert extends Omit<Episode<unknown>, 'status'> {
  /** It comes from what the alert is about, so it holds still when samples move. */
  id: string
  kind: AlertKind
  status: AlertStatus
  from: number
  /** Why it was dismissed. */
  reason?: string
  /** Left out for a dismissal in the dashboard, which alone can be undone there. */
  silencedBy?: 'comment' | 'config'
}

export interface Dismissal {
  kind: string
  subject: string
  reason: string
}

const MOST_URGENT_FIRST: AlertStatus[] = ['open', 'event', 'resolved', 'dismissed']

export function detect(reads: Detector['reads'], series: Series, thresholds: Thresholds): Alert[] {
  const alerts = ALERT_KINDS.filter((kind) => DETECTORS[kind].reads === reads).flatMap((kind) =>
    DETECTORS[kind].detect(series, thresholds).map((episode) => ({
      id: idOf(kind, episode.subjects.now[0] ?? ''),
      kind,
      ...episode,
      from: episode.from ?? series.indexBefore(episode.opened),
    })),
  )
  return withDirectives(withDistinctIds(alerts), series)
}

export const idOf = (kind: AlertKind, subject: string): string =>
  (hashText(`${kind} ${subject}`) >>> 0).toString(16).padStart(8, '0')

/** Of several alerts on one subject, the one that stands keeps the plain id. */
function withDistinctIds(alerts: Alert[]): Alert[] {
  const byId = groupBy(
    alerts.toSorted(
      (a, b) => Number(b.status === 'open') - Number(a.status === 'open') || b.opened - a.opened,
    ),
    ({ id }) => id,
  )
  return alerts.map((alert) => {
    const rank = byId.get(alert.id)?.indexOf(alert)
    return rank ? { ...alert, id: `${alert.id}-${rank + 1}` } : alert
  })
}

function withDirectives(alerts: Alert[], series: Series): Alert[] {
  const files = new Map(series.frames.at(-1)?.files.map((file) => [file.path, file]))
  return alerts.map((alert) => {
    // A comment on the original does not excuse its later copies.
    const places = latestExcerpts(alert).slice(0, DETECTORS[alert.kind].reads === 'change' ? 1 : undefined)
    const [directive] = places.flatMap((place) => {
      const file = alert.status === 'open' ? files.get(place.path) : undefined
      return (file && directiveOn(series.factsOf(file).directives, alert.kind, place)) ?? []
    })
    return directive
      ? { ...alert, status: 'dismissed', reason: directive.reason, silencedBy: 'comment' }
      : alert
  })
}

/** These are the slow ones, and no filter changes them, so a scan stores them. */
export const alertsInCode = (series: Series, thresholds: Thresholds): Alert[] =>
  detect('code', series.comparable(), thresholds)

/** The same revisions by the ruler shown, and by the one that alerts on code rest on. */
export interface Readings<Read extends Series = Series> {
  shown: Read
  code: Read
  /** By the ruler shown: the code of eight weeks ago, and the last frame. */
  recent?: Read | undefined
}

/** The alerts that some filters show, the most urgent first. */
export function findAlerts(
  { shown, code, recent }: Readings,
  thresholds: Thresholds,
  filters: Filters,
  inCode = alertsInCode(code, thresholds),
): Alert[] {
  const alerting = code.filter({ ...filters, tests: filters.tests && filters.testAlerts })
  const onTotals = [
    ...detect('totals', shown.filter(filters).comparable(), thresholds),
    ...(recent?.filter(filters).comparable().frames.length === 2
      ? detect('recent', recent.filter(filters), thresholds)
      : []),
  ]
  return [
    ...inCode.filter((alert) => isShown(alert, filters)),
    ...onTotals.map((alert) => within(filters, alert)),
    ...detect('code totals', alerting.comparable(), thresholds),
  ].sort(byUrgency)
}

/** A rise in one folder is another alert than the same rise in all the code. */
function within({ folder, language }: Filters, alert: Alert): Alert {
  const part = [folder, language].filter(Boolean).join(' ')
  if (part === '' || alert.place) return alert
  const subject = `${alert.name} in ${part}`
  return {
    ...alert,
    id: alert.id.replace(/^\w+/, idOf(alert.kind, subject)),
    subjects: { now: [subject], before: [] },
  }
}

/** What was wrong at the first frame is no news. The review queue lists it. */
export const newsAmong = (alerts: Alert[]): Alert[] => alerts.filter(({ isInherited }) => !isInherited)

/** Copies belong to every folder that holds one of them. */
export const isShown = (alert: Alert, filters: Filters): boolean => {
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

/** What a team has said no to, beside its comments. */
export interface Refusals {
  dismissals: Dismissal[]
  silencer: ConfigSilencer
}

/** A resolved alert stays resolved: that the code was fixed is the better news. */
export function applyRefusals(alerts: Alert[], { dismissals, silencer }: Refusals): Alert[] {
  const known = groupBy(dismissals, ({ kind, subject }) => `${kind} ${subject}`)
  return alerts
    .map((alert): Alert => {
      if (alert.status === 'resolved' || alert.status === 'dismissed') return alert
      const { kind, id, place } = alert
      const subjects = subjectsOf(alert)
      const formerIds = alert.during ? [] : subjects.map((subject) => idOf(kind, subject))
      const shared = silencer(kind, place?.path, [id, ...formerIds])
      if (shared) return { ...alert, status: 'dismissed', reason: shared, silencedBy: 'config' }
      const dismissal =
        subjects.flatMap((subject) => known.get(`${kind} ${subject}`) ?? [])[0] ??
        dismissals.find((one) => isOfEvent(one, alert))
      return dismissal ? { ...alert, status: 'dismissed', reason: dismissal.reason } : alert
    })
    .sort(byUrgency)
}

/** What a dismissal of the alert is stored under. */
export const dismissalSubjectsOf = ({ subjects, during }: Pick<Alert, 'subjects' | 'during'>): string[] =>
  subjects.now.map((subject) =>
    during ? `${subject} @${Math.ceil((during.fromMs + during.toMs) / 2)}` : subject,
  )

/** Samples move, so an event is found again by a moment that lies in it. */
function isOfEvent({ kind, subject }: Dismissal, alert: Alert): boolean {
  const [, file, ms] = /^(.*) @(\d+)$/s.exec(subject) ?? []
  const { fromMs = NaN, toMs = NaN } = alert.during ?? {}
  return (
    kind === alert.kind &&
    file === alert.subjects.now[0] &&
    Number(ms) > Math.min(fromMs, toMs - 1) &&
    Number(ms) <= toMs
  )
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
