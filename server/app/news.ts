/** What changed in a scan since its page was last opened. A rescan works it out, while it has the history at hand. */
import { NEWS_STATUSES, type Digest, type NewsItem } from '../../core/analysis/digest/digest.ts'
import { recordOf } from '../../core/model/collections.ts'
import { NO_FILTERS } from '../../core/select/filters.ts'
import type { Settings } from '../../core/select/settings.ts'
import { showDigest, type ShownDigest } from '../../core/text/digest.ts'
import type { Db } from '../../db/database.ts'
import { readNotes } from '../../db/notes.ts'
import { loadPart } from '../../db/parts.ts'
import type { Scan } from '../../db/scans.ts'
import type { JobContext } from '../jobs/running.ts'
import type { GitHistory } from '../sources/git/history.ts'
import { digestSince } from './digest.ts'
import { openRepository } from './open-repository.ts'

/** There is none for a range that has ended, nor once the commit that was seen has been rewritten. */
export async function newsSinceSeen(
  job: JobContext,
  history: GitHistory,
  settings: Settings,
): Promise<Digest | undefined> {
  const { seenHead } = readNotes(job.db, { repo: { id: job.lease.repoId }, settings })
  const isBehind = history
    .revisions()
    .slice(0, -1)
    .some(({ id }) => id === seenHead)
  if (!seenHead || !isBehind || settings.until !== null) return undefined
  return digestSince(openRepository(job, history, settings), seenHead, { ...NO_FILTERS, ruler: 'auto' })
}

export type UnseenNews = ShownDigest & { counts: Record<NewsItem['status'], number>; seenAtMs: number }

/** A page is no place for a long list. The digest command has them all. */
const MOST_OF_A_STATUS = 20

export function unseenNews({ db, scan }: { db: Db; scan: Scan }): UnseenNews | null {
  const { seenHead, seenAtMs } = readNotes(db, scan)
  const news = seenHead === scan.head ? undefined : loadPart(db, scan.id, 'news')
  if (news?.from !== seenHead) return null
  const shown = showDigest(news)
  const byStatus = recordOf(NEWS_STATUSES, (wanted) => shown.items.filter(({ status }) => status === wanted))
  return {
    ...shown,
    seenAtMs: seenAtMs ?? 0,
    items: Object.values(byStatus).flatMap((items) => items.slice(0, MOST_OF_A_STATUS)),
    counts: recordOf(NEWS_STATUSES, (status) => byStatus[status].length),
  }
}
