/** A trigger is an alert that the last frame of a series opened, worsened or resolved. */
import { latestExcerpts, type Alert } from '../../detectors/alerts.ts'
import { ALERT_KINDS, DETECTORS, type AlertKind } from '../../detectors/index.ts'
import { maxBy, unique } from '../../model/collections.ts'
import { AppError } from '../../model/errors.ts'
import type { Location } from '../../model/span.ts'
import type { Edits } from '../../track/edits.ts'

export interface Trigger {
  alert: Alert
  /** Only a new one can fail a check. A worse one was there before, and a dismissed one is new but accepted. */
  status: 'new' | 'worse' | 'resolved' | 'dismissed'
  /** Null for a trigger on the totals. A resolved one has its place before the change. */
  location: Location | null
  /** The other copies or branches. */
  related: Location[]
  /** The first line in its place that the change added, which is where a review tool can show it. */
  addedLine: number | null
}

export const triggersAmong = (alerts: Alert[], lastIndex: number, edits: Edits): Trigger[] =>
  alerts.flatMap((alert) => {
    const status = DETECTORS[alert.kind].needsHistory ? undefined : statusAt(alert, lastIndex)
    return status ? { alert, status, ...placesOf(alert, edits) } : []
  })

/** Undefined for an old problem that the frame left as it was. */
function statusAt(
  { status, isInherited, opened, worsened, resolved }: Alert,
  index: number,
): Trigger['status'] | undefined {
  if (resolved === index) return 'resolved'
  if (opened === index && !isInherited) return status === 'dismissed' ? status : 'new'
  return status === 'open' && worsened.includes(index) ? 'worse' : undefined
}

/** Of several copies, it leads with the one that the change added the most of. */
function placesOf(alert: Alert, edits: Edits): Omit<Trigger, 'alert' | 'status'> {
  const latest = latestExcerpts(alert).map(({ path, startLine, endLine }) => ({ path, startLine, endLine }))
  const wholeFile = alert.place && { path: alert.place.path, startLine: 1, endLine: 1 }
  const touched = latest.filter((place) => alert.status !== 'resolved' && edits.addedIn(place).length > 0)
  const isSorted = DETECTORS[alert.kind].reads === 'change'
  const location =
    (isSorted ? undefined : maxBy(touched.toReversed(), (place) => edits.shareWritten(place))) ??
    latest.at(isSorted ? 0 : -1) ??
    wholeFile
  const [addedLine = null] = location
    ? edits.addedIn(location === wholeFile ? { ...location, endLine: Infinity } : location)
    : []
  return { location, related: latest.filter((other) => other !== location), addedLine }
}

export type FailKind = AlertKind | 'advice' | 'recommended'

export const FAIL_KINDS: FailKind[] = [
  ...ALERT_KINDS.filter((kind) => !DETECTORS[kind].needsHistory),
  'advice',
]

export const failKindsOf = (names: string[]): FailKind[] =>
  unique(names.flatMap((name) => kindsNamed(name.trim())))

function kindsNamed(name: string): FailKind[] {
  if (name === 'recommended') return [name]
  const kinds = FAIL_KINDS.filter((kind) => name === kind || name === 'any')
  if (kinds.length > 0) return kinds
  const fault = Object.hasOwn(DETECTORS, name)
    ? 'takes a history to fire, not one change'
    : 'is not a kind of trigger'
  throw new AppError('bad-input', `--fail-on names "${name}", which ${fault}.`, {
    hint: `Choose from ${FAIL_KINDS.join(', ')}, recommended or any.`,
  })
}

export const fails = ({ alert, status }: Trigger, failOn: FailKind[]): boolean =>
  status === 'new' &&
  (failOn.includes(alert.kind) ||
    (failOn.includes('recommended') &&
      DETECTORS[alert.kind].isRecommended?.({ ...alert, status: 'open' }) === true))
