/** A long list of alerts, a page at a time. */
import { foldAlerts, type Alert, type AlertStatus } from '../../detectors/alerts.ts'
import type { AlertKind } from '../../detectors/index.ts'
import { recordOf, unique } from '../../model/collections.ts'

export const ALERT_STATUSES = ['open', 'event', 'resolved', 'dismissed'] as const
export const ALERTS_PER_PAGE = 5

export interface AlertQuery {
  status: AlertStatus
  kind?: AlertKind | undefined
  /** Words that its path, name or id must hold. */
  search?: string | undefined
  /** Counts from 1. */
  page: number
}

export const FIRST_ALERTS: AlertQuery = { status: 'open', page: 1 }

export interface AlertPage<One extends Alert> {
  /** Those on one function are folded together, and the newest come first. */
  groups: [One, ...One[]][]
  page: number
  pages: number
  /** Of those that match the kind and the search. */
  counts: Record<AlertStatus, number>
  kinds: AlertKind[]
}

export function pageOfAlerts<One extends Alert>(
  alerts: One[],
  { status, kind, search = '', page: asked }: AlertQuery,
): AlertPage<One> {
  const words = search.toLowerCase().split(/\s+/)
  const matching = alerts.filter((alert) => {
    const text = [alert.id, alert.name, alert.place?.path, ...alert.excerpts.map(({ path }) => path)]
      .join(' ')
      .toLowerCase()
    return (!kind || alert.kind === kind) && words.every((word) => text.includes(word))
  })
  const groups = foldAlerts(
    matching.filter((alert) => alert.status === status).sort((a, b) => b.opened - a.opened),
  )
  const pages = Math.max(Math.ceil(groups.length / ALERTS_PER_PAGE), 1)
  const page = Math.min(Math.max(asked, 1), pages)
  return {
    groups: groups.slice((page - 1) * ALERTS_PER_PAGE, page * ALERTS_PER_PAGE),
    page,
    pages,
    counts: recordOf(ALERT_STATUSES, (wanted) => matching.filter((alert) => alert.status === wanted).length),
    kinds: unique(alerts.map((alert) => alert.kind)).sort(),
  }
}
