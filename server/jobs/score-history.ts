import { createHash } from 'node:crypto'
import type { Arrival } from '../../core/analysis/agents/arrival.ts'
import { tallyMarks, type IncomingCommits } from '../../core/analysis/agents/incoming.ts'
import { engineOf } from '../../core/facts/languages/index.ts'
import { sumBy, unique } from '../../core/model/collections.ts'
import type { Contents, StoredFrame } from '../../core/model/files.ts'
import { isOverLimit } from '../../core/model/skip-reasons.ts'
import { steadyTimes } from '../../core/select/sampling.ts'
import { Scope, type RepoPolicy } from '../../core/select/scope.ts'
import type { Settings } from '../../core/select/settings.ts'
import type { ScanFacts, ScoredHistory } from '../../db/scans.ts'
import type { Repository } from '../sources/git/objects.ts'
import { headTreeOf, Trees } from '../sources/git/tree.ts'
import { limit } from '../system/limits.ts'
import { Measurer, type MeasureJob } from './measurer.ts'
import { nothingToScore } from './nothing-to-score.ts'
import { planScan, type Plan } from './plan.ts'
import { recentChange } from './recent-change.ts'
import { readRepoPolicy } from './repo-policy.ts'

/** Picks the samples of a repository's history, and scores them. */
export async function scoreHistory(
  repository: Repository,
  settings: Settings,
  job: Pick<MeasureJob, 'db' | 'scanId' | 'watcher'>,
): Promise<ScoredHistory & { parsed: number }> {
  const { objects } = repository
  const policy = readRepoPolicy(repository)
  const scope = new Scope(settings, policy)
  const measurer = new Measurer({ ...job, objects, scope })
  // The last sample has the source files of the head, unless the range ends before it.
  const lastFiles = settings.until === null ? new Trees(objects).files(headTreeOf(repository)) : []
  const plan = await measurer.withHeadStart(lastFiles, () =>
    planScan(repository, settings, scope, job.watcher),
  )
  const { history, changing, picked } = plan

  const frames = framesOf(plan, await measurer.measureTrees(picked.map(({ folderTree }) => folderTree)))
  const languages = unique(frames.flatMap(({ files }) => files.map(({ language }) => language))).sort()
  const skipped = frames.flatMap((frame) => frame.skipped)
  if (languages.length === 0) throw nothingToScore([], skipped, settings)

  const recent = recentChange(plan.stepsToEnd, history.isTruncated, objects, scope)
  const { include, exclude, thresholds } = policy.config
  const engine = engineOf(languages)
  const facts = {
    sourceCommits: changing.length,
    firstCommit: changing[0].id,
    ruler: rulerOf(settings, policy, engine),
    agents: { ...tallyMarks(plan.incomingInRange), arrival: arrivalOf(plan) },
    cutAtMs: history.isTruncated ? (history.steps[0]?.committedAtMs ?? null) : null,
    ...partialFacts(skipped),
    weeksEndMs: recent.endMs,
    firstKnownWeek: recent.firstKnownWeek,
    config: { include, exclude, thresholds },
    languages,
  }
  return { engine, facts, frames, weekChanges: recent.changes, parsed: measurer.parsed }
}

/** A sample's change comes from every commit since the sample before. */
function framesOf({ history, incoming, picked }: Plan, contents: Contents[]): StoredFrame[] {
  const ends = picked.map((step) => history.steps.indexOf(step) + 1)
  return picked.map(({ id, committedAtMs, subject }, position) => {
    const segment = position === 0 ? null : incoming.slice(ends[position - 1], ends[position])
    return {
      commit: id,
      committedAtMs,
      subject,
      commits: segment && commitsIn(segment),
      marks: segment && tallyMarks(segment),
      ...(contents[position] as Contents),
    }
  })
}

const partialFacts = (skipped: Contents['skipped']): Pick<ScanFacts, 'isPartial' | 'sizeLimit'> => ({
  isPartial: skipped.some(({ reason }) => isOverLimit(reason)),
  ...(!skipped.some(({ reason }) => reason === 'too-slow') && { sizeLimit: limit('fileBytes') }),
})

const commitsIn = (incoming: IncomingCommits[]): number => sumBy(incoming, ({ commits }) => commits)

function arrivalOf({ history: { steps }, incoming, arrivalAt, picked }: Plan): Arrival | null {
  const step = steps[arrivalAt]
  if (!step) return null
  const firstSample = steps.findIndex((each) => each === picked[0])
  const commitsBefore =
    commitsIn(incoming.slice(0, arrivalAt)) - commitsIn(incoming.slice(0, firstSample + 1))
  return {
    commit: step.id,
    committedAtMs: steadyTimes(steps)[arrivalAt] ?? step.committedAtMs,
    commitsBefore,
  }
}

const rulerOf = (
  { languages, include, exclude, allFiles }: Settings,
  policy: RepoPolicy,
  engine: string,
): string =>
  createHash('sha256')
    .update(JSON.stringify([languages, include, exclude, allFiles, policy, engine]))
    .digest('hex')
