/** The lists of stored scans. */
import type { Trend } from '../../core/analysis/trajectory/trend.ts'
import { groupBy, recordOf } from '../../core/model/collections.ts'
import { METRIC_IDS, type MetricId } from '../../core/rulers/metrics/index.ts'
import { NO_FILTERS, type View } from '../../core/select/filters.ts'
import { labelsOf } from '../../core/text/comparison.ts'
import { read, type Db } from '../../db/database.ts'
import type { Repo } from '../../db/repos.ts'
import { listScans } from '../../db/scans.ts'
import { coursesOf, type Courses } from './comparison-page.ts'
import { unseenNews } from './news.ts'
import { readOverview, type Overview } from './trajectory.ts'

/** Only what a row of the list draws, so that hundreds stay small. */
export interface ListedScan extends Pick<
  Overview,
  | 'id'
  | 'repo'
  | 'settings'
  | 'refName'
  | 'scannedAtMs'
  | 'ruler'
  | 'grade'
  | 'openAlerts'
  | 'group'
  | 'warnings'
> {
  trends: Record<MetricId, Pick<Trend, 'metric' | 'now' | 'slope' | 'verdict' | 'fewSamples'>>
  courses: Courses
  /** What happened since its page was last opened. */
  news: { headline: string; isQuiet: boolean } | null
}

export function listRepos(db: Db, { ruler }: Pick<View, 'ruler'>): (Repo & { scans: Overview[] })[] {
  const all = read(db, () => listScans(db).map(({ id }) => readOverview(db, id, { ...NO_FILTERS, ruler })))
  return Array.from(groupBy(all, ({ repo }) => repo.id).values(), (scans) => ({ ...scans[0].repo, scans }))
}

export function listLabels(db: Db): { id: number; label: string }[] {
  const scans = listScans(db)
  const labels = labelsOf(scans)
  return scans.map(({ id }, position) => ({ id, label: labels[position] ?? '' }))
}

export const listBriefly = (db: Db): ListedScan[] =>
  listRepos(db, { ruler: 'auto' })
    .flatMap(({ scans }) => scans)
    .map((scan) => {
      const { id, repo, settings, refName, scannedAtMs, ruler, grade, openAlerts, group } = scan
      const news = unseenNews({ db, scan })
      return {
        id,
        repo,
        settings,
        refName,
        scannedAtMs,
        ruler,
        grade,
        openAlerts,
        group,
        warnings: scan.warnings.filter(({ code }) => code === 'old-engine' || code === 'unmatched-glob'),
        trends: recordOf(METRIC_IDS, (metric) => {
          const { now, slope, verdict, fewSamples } = scan.trends[metric]
          return { metric, now, slope, verdict, fewSamples }
        }),
        courses: coursesOf(scan.points),
        news: news && { headline: news.headline, isQuiet: news.isQuiet },
      }
    })
