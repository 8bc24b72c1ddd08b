/** What the database holds, repository by repository. */
import { sep } from 'node:path'
import { oldMarksWarning } from '../../core/analysis/trajectory/warnings.ts'
import { groupBy } from '../../core/model/collections.ts'
import { AppError, type Notice } from '../../core/model/errors.ts'
import { describeWarning } from '../../core/text/warnings.ts'
import { readWriteCounts, type Db } from '../../db/database.ts'
import { deleteRepo } from '../../db/deletion.ts'
import { liveLeaseIds } from '../../db/leases.ts'
import { listStoredRepos, type StoredRepo } from '../../db/repos.ts'
import { listScans } from '../../db/scans.ts'
import { parseSource, withoutCredentials } from '../sources/git/source.ts'
import { absolutePath } from '../system/paths.ts'

// The pages take their types from the server.
export type { StoredRepo }

/** Those that only a check, an inspection or a scan that was given up has stored. */
export const listCachedOnly = (db: Db): StoredRepo[] =>
  listStoredRepos(db).filter(
    ({ scans, unfinishedScans, cachedBytes }) => scans + unfinishedScans === 0 && cachedBytes > 0,
  )

/** Differs whenever a list of what is stored may differ: after any write, and when a job's process has died. */
export const readStoreVersion = (db: Db): string => [...readWriteCounts(db), liveLeaseIds(db)].join(' ')

/** Deletes a repository, and gives it with the stored ones that lie inside its folder. */
export function forgetRepo(db: Db, typed: string): { repo: StoredRepo; inside: StoredRepo[] } {
  const stored = listStoredRepos(db)
  const identities = identitiesOf(typed)
  const repo = stored.find(({ source }) => identities.includes(source))
  if (!repo || !deleteRepo(db, repo.id)) {
    const namesakes = stored.filter(({ name }) => name === typed).map(({ source }) => source)
    throw new AppError('not-found', `Nothing is stored of ${withoutCredentials(typed)}.`, {
      hint:
        namesakes.length > 0
          ? `Give its path or URL: ${namesakes.join(', ')}.`
          : 'Run `slopeline list` to see what is, and give the path or URL that it shows.',
    })
  }
  return { repo, inside: stored.filter(({ source }) => source.startsWith(repo.source + sep)) }
}

/** A folder that is gone, or no longer a repository, can still be named by the path that it had. */
function identitiesOf(typed: string): string[] {
  try {
    return [parseSource(typed).identity, absolutePath(typed)]
  } catch (error) {
    if (error instanceof AppError) return [absolutePath(typed)]
    throw error
  }
}

/** A warning for each repository that has a scan whose agent marks were read by an older list. */
export function listOutdated(db: Db): (Notice & { source: string })[] {
  const scansBySource = groupBy(listScans(db), ({ repo }) => repo.source)
  return [...scansBySource].flatMap(([source, scans]) =>
    scans
      .flatMap(({ facts }) => oldMarksWarning(facts.marksVersion))
      .slice(0, 1)
      .map((warning) => ({ ...describeWarning(warning), source })),
  )
}
