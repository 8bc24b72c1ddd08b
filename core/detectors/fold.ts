import { groupBy } from '../model/collections.ts'
import type { Alert } from './alert.ts'

/** Alerts on one function are one piece of work. Each group stands where its first alert stood. */
export const foldAlerts = (alerts: Alert[]): [Alert, ...Alert[]][] => [
  ...groupBy(alerts, (alert) => (alert.track === null ? alert : `${alert.status} ${alert.track}`)).values(),
]

/** The open pieces of work, worst first. */
export const openWork = (alerts: Alert[]): [Alert, ...Alert[]][] =>
  foldAlerts(alerts.filter(({ status }) => status === 'open'))
