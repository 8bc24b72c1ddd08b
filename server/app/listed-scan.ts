import { groupBy } from '../../core/model/collections.ts'
import { NO_FILTERS, type View } from '../../core/select/filters.ts'
import { read, type Db } from '../../db/database.ts'
import type { Repo } from '../../db/repos.ts'
import { listScans } from '../../db/scans.ts'
import { unseenNews } from './news.ts'
import { readOverview, type Overview } from './trajectory.ts'

export interface ListedScan extends Overview {
  /** What happened since its page was last opened. */
  news: { headline: string; isQuiet: boolean } | null
}

export function listRepos(db: Db, { ruler }: Pick<View, 'ruler'>): (Repo & { scans: ListedScan[] })[] {
  const all = read(db, () =>
    listScans(db).map((scan) => {
      const news = unseenNews({ db, scan })
      return {
        ...readOverview(db, scan.id, { ...NO_FILTERS, ruler }),
        news: news && { headline: news.headline, isQuiet: news.isQuiet },
      }
    }),
  )
  return Array.from(groupBy(all, ({ repo }) => repo.id).values(), (scans) => ({ ...scans[0].repo, scans }))
}
