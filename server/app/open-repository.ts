/** A git history with all that it takes to measure and judge its commits. */
import type { Cause } from '../../core/analysis/causes/cause.ts'
import type { Probe } from '../../core/analysis/causes/probes.ts'
import type { Lens } from '../../core/analysis/check/findings.ts'
import { thresholdsFrom } from '../../core/detectors/index.ts'
import { silencerOf } from '../../core/detectors/silences.ts'
import type { Notice } from '../../core/model/errors.ts'
import { review } from '../../core/rulers/review.ts'
import { Scope, type RepoPolicy } from '../../core/select/scope.ts'
import type { Settings } from '../../core/select/settings.ts'
import { seriesOf } from '../../core/track/series.ts'
import { listDismissals } from '../../db/dismissals.ts'
import { factsReader, linesReader } from '../../db/measures.ts'
import { findCause, type Search } from '../jobs/bisect.ts'
import { FileReader } from '../jobs/file-reader.ts'
import { Measurer } from '../jobs/measurer.ts'
import { readRepoPolicy } from '../jobs/repo-policy.ts'
import { withHistory, type JobContext } from '../jobs/running.ts'
import { findTarget, type Target } from '../jobs/target.ts'
import type { Watcher } from '../jobs/watcher.ts'
import type { GitHistory, GitRevision } from '../sources/git/history.ts'
import type { Source } from '../sources/git/source.ts'
import { withCache } from './with-cache.ts'

export interface OpenRepository {
  job: JobContext
  history: GitHistory
  settings: Settings
  scope: Scope
  policy: RepoPolicy
  measurer: Measurer
  lens: Omit<Lens, 'filters'>
}

export function openRepository(job: JobContext, history: GitHistory, settings: Settings): OpenRepository {
  const policy = readRepoPolicy(history, history.at(history.head))
  const { config } = policy
  const scope = new Scope(settings, policy)
  const lens = {
    blobFactsOf: factsReader(job.db),
    linesOf: linesReader(job.db),
    thresholds: thresholdsFrom(config.thresholds, settings.thresholds),
    dismissals: listDismissals(job.db, job.lease.repoId),
    silencer: silencerOf(config, policy.folder.slice(config.folder.length)),
  }
  return {
    job,
    history,
    settings,
    scope,
    policy,
    lens,
    measurer: new Measurer(job, new FileReader(job, history, scope)),
  }
}

/** The commit of this line at which a probe first finds its problem in the product code. */
export async function causeIn(
  { history, measurer, lens }: OpenRepository,
  probe: Probe | undefined,
  line: GitRevision[],
  ruler = review,
): Promise<Cause | null> {
  if (!probe) return null
  const read: Search['read'] = (contents) => seriesOf([contents], { ruler, blobFactsOf: lens.blobFactsOf })
  return (await findCause({ history, measurer, progress: { phase: 'causes' }, read, probe }, line)) ?? null
}

/** For work that stores nothing but cache. */
export async function withRepository<Result extends { warnings: Notice[] }>(
  dbPath: string,
  { source, settings }: { source: Source; settings: Settings },
  watcher: Watcher,
  work: (opened: OpenRepository, target: Target) => Promise<Result>,
): Promise<Result> {
  const target = await findTarget(source, settings, {}, watcher)
  return withCache(dbPath, source, watcher, (job) =>
    withHistory(job, source, target, (history) =>
      work(openRepository(job, history, target.settings), target),
    ),
  )
}
