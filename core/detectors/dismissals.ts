import { groupBy } from '../model/collections.ts'
import type { Alert, Dismissal } from './alert.ts'

/** A resolved alert stays resolved: that the code was fixed is the better news. */
export function applyDismissals(alerts: Alert[], dismissals: Dismissal[]): Alert[] {
  const known = groupBy(dismissals, ({ kind, subject }) => `${kind} ${subject}`)
  return alerts.map((alert): Alert => {
    const [dismissal] = subjectsOf(alert).flatMap((subject) => known.get(`${alert.kind} ${subject}`) ?? [])
    return dismissal && alert.status !== 'resolved'
      ? { ...alert, status: 'dismissed', reason: dismissal.reason }
      : alert
  })
}

export const subjectsOf = ({ subjects }: Pick<Alert, 'subjects'>): string[] => [
  ...subjects.now,
  ...subjects.before,
]
