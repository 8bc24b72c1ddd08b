/** What is known of a scan's alerts beyond the trajectory: their commits, and briefs to hand on. */
import { churnAt } from '../../core/analysis/activity/activity.ts'
import { causeKey } from '../../core/analysis/causes/cause.ts'
import { alertKey, blameFor, culpritAmong, type Culprit } from '../../core/analysis/ledger/culprits.ts'
import type { LedgerEntry } from '../../core/analysis/ledger/entry.ts'
import { pageOfAlerts, type AlertPage, type AlertQuery } from '../../core/analysis/trajectory/alert-pages.ts'
import { foldAlerts, latestExcerpts, type Alert } from '../../core/detectors/alerts.ts'
import { DETECTORS } from '../../core/detectors/index.ts'
import { remembered } from '../../core/model/collections.ts'
import { AppError } from '../../core/model/errors.ts'
import type { Filters } from '../../core/select/filters.ts'
import type { ShownAlert } from '../../core/text/alerts.ts'
import { briefOf, showAlert, storyOf } from '../../core/text/alerts.ts'
import { describeChurn } from '../../core/text/priorities.ts'
import { hasLedger } from '../../db/ledger.ts'
import { readEntriesFor } from './ledger.ts'
import { scanQuery } from './read-scan.ts'
import type { StoredScan } from './stored-scan.ts'
import { trajectoryFor } from './trajectory.ts'

/** By alert key, for the alerts whose commits have been scored. */
export type Culprits = Record<string, Culprit & { story: string }>

export const readCulprits = scanQuery((stored, filters: Filters): Culprits => {
  if (!hasLedger(stored.db, stored.scan) && !stored.part('causes')) return {}
  const { alerts, samples } = trajectoryFor(stored, filters)
  const culpritOf = culpritFinder(stored, filters)
  return Object.fromEntries(
    alerts.flatMap((alert) => {
      const culprit = culpritOf(alert)
      return culprit ? [[alertKey(alert), { ...culprit, story: storyOf(alert, samples, culprit) }]] : []
    }),
  )
})

export const readAlertPage = scanQuery(
  (stored, { status, kind, search, page, ...filters }: Filters & AlertQuery): AlertPage<ShownAlert> => {
    const { alerts, samples } = trajectoryFor(stored, filters)
    const [causes, activity] = [stored.part('causes'), stored.part('activity')]
    const show = (alert: Alert): ShownAlert => {
      const place = alert.track === null || alert.status === 'resolved' ? undefined : latestExcerpts(alert)[0]
      const churn = place && churnAt(activity, place)
      return {
        ...showAlert(alert, samples, causes?.[causeKey(alert)]),
        ...(churn && { edited: describeChurn(churn) }),
      }
    }
    const found = pageOfAlerts(alerts, { status, kind, search, page })
    return { ...found, groups: found.groups.map(([first, ...others]) => [show(first), ...others.map(show)]) }
  },
)

/** The brief covers the alert with this key, and the others on the same function. */
export const readBrief = scanQuery((stored, { alert: key, ...filters }: Filters & { alert: string }) => {
  const { alerts, samples } = trajectoryFor(stored, filters)
  const work = foldAlerts(alerts).find((group) => group.some((alert) => alertKey(alert) === key))
  if (!work)
    throw new AppError('not-found', `This scan has no alert "${key}".`, {
      hint: 'It may have been rescanned. Reload it.',
    })
  const { repo, facts } = stored.scan
  return { brief: briefOf(work, samples, culpritFinder(stored, filters), repo.name, facts.site ?? null) }
})

function culpritFinder(stored: StoredScan, filters: Filters): (alert: Alert) => Culprit | undefined {
  const stretches = new Map<string, LedgerEntry[]>()
  const causes = stored.part('causes')
  return (alert) => {
    const cause = causes?.[causeKey(alert)]
    if (cause) return cause
    const stretch = { from: alert.from, to: alert.opened, latest: null }
    const entries = remembered(
      stretches,
      JSON.stringify([stretch, DETECTORS[alert.kind].reads]),
      () => readEntriesFor(alert, stored, stretch, filters) ?? [],
    )
    return culpritAmong(entries, blameFor(alert, stored.code(filters).factsOf))
  }
}
