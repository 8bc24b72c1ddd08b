/** A trigger is an alert that the last frame of a series opened, worsened or resolved. */
import { latestExcerpts, type Alert } from '../../detectors/alerts.ts'
import { ALERT_KINDS, DETECTORS, type AlertKind } from '../../detectors/index.ts'
import { unique } from '../../model/collections.ts'
import { AppError } from '../../model/errors.ts'
import type { Span } from '../../model/span.ts'

export type Location = Span & { path: string }

export interface Trigger {
  alert: Alert
  /** Only a new one can fail a check. A worse one was there before, and a dismissed one is new but accepted. */
  status: 'new' | 'worse' | 'resolved' | 'dismissed'
  /** Null for a trigger on the totals. A resolved one has its place before the change. */
  location: Location | null
  /** The other copies or branches. */
  related: Location[]
}

/** `edited` has the paths that the last frame added or changed. */
export const triggersAmong = (alerts: Alert[], lastIndex: number, edited: Set<string>): Trigger[] =>
  alerts.flatMap((alert) => {
    const status = DETECTORS[alert.kind].needsHistory ? undefined : statusAt(alert, lastIndex)
    return status ? { alert, status, ...placesOf(alert, edited) } : []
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

/** Of several copies, it leads with one in a file that the change edited. */
function placesOf(alert: Alert, edited: Set<string>): Pick<Trigger, 'location' | 'related'> {
  const latest = latestExcerpts(alert).map(({ path, startLine, endLine }) => ({ path, startLine, endLine }))
  const wholeFile = alert.place && { path: alert.place.path, startLine: 1, endLine: 1 }
  const location = latest.findLast(({ path }) => edited.has(path)) ?? latest[0] ?? wholeFile
  return { location, related: latest.filter((other) => other !== location) }
}

export type FailKind = AlertKind | 'advice'

export const FAIL_KINDS: FailKind[] = [
  ...ALERT_KINDS.filter((kind) => !DETECTORS[kind].needsHistory),
  'advice',
]

export const failKindsOf = (names: string[]): FailKind[] =>
  unique(names.flatMap((name) => kindsNamed(name.trim())))

function kindsNamed(name: string): FailKind[] {
  const kinds = FAIL_KINDS.filter((kind) => name === kind || name === 'any')
  if (kinds.length > 0) return kinds
  const fault = Object.hasOwn(DETECTORS, name)
    ? 'takes a history to fire, not one change'
    : 'is not a kind of trigger'
  throw new AppError('bad-input', `--fail-on names "${name}", which ${fault}.`, {
    hint: `Choose from ${FAIL_KINDS.join(', ')}, or any.`,
  })
}
