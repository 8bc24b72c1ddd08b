import { createHash } from 'node:crypto'
import type { Arrival } from '../../core/agents/arrival.ts'
import { tallyMarks, type Intake } from '../../core/agents/intake.ts'
import { sumBy, unique } from '../../core/collections.ts'
import { engineOf } from '../../core/languages/index.ts'
import { Scope, type RepoPolicy } from '../../core/scope/scope.ts'
import type { Settings } from '../../core/scope/settings.ts'
import { isOverLimit } from '../../core/scope/skip-reasons.ts'
import { steadyTimes } from '../../core/trajectory/sampling.ts'
import type { Contents, Snapshot } from '../../core/trajectory/snapshot.ts'
import type { ScanFacts, ScoredHistory } from '../../db/scans.ts'
import type { Repository } from '../git/objects.ts'
import { headTreeOf, Trees } from '../git/tree.ts'
import { limit } from '../limits.ts'
import { Measurer, type Workbench } from './measurer.ts'
import { nothingToScore } from './nothing-to-score.ts'
import { planScan, type Plan } from './plan.ts'
import { recentChange } from './recent-change.ts'
import { readRepoPolicy } from './repo-policy.ts'

/** Picks the samples of a repository's history, and scores them. */
export async function scoreHistory(
  repository: Repository,
  settings: Settings,
  job: Pick<Workbench, 'db' | 'scanId' | 'watcher'>,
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

  const snapshots = snapshotsOf(plan, await measurer.measureTrees(picked.map(({ folderTree }) => folderTree)))
  const languages = unique(snapshots.flatMap(({ files }) => files.map(({ language }) => language))).sort()
  const skipped = snapshots.flatMap((snapshot) => snapshot.skipped)
  if (languages.length === 0) throw nothingToScore([], skipped, settings)

  const recent = recentChange(plan.stepsToEnd, history.isTruncated, objects, scope)
  const { include, exclude, thresholds } = policy.config
  const engine = engineOf(languages)
  const facts = {
    sourceCommits: changing.length,
    firstCommit: changing[0].id,
    ruler: rulerOf(settings, policy, engine),
    agents: { ...tallyMarks(plan.intakesInRange), arrival: arrivalOf(plan) },
    cutAtMs: history.isTruncated ? (history.steps[0]?.committedAtMs ?? null) : null,
    ...partialFacts(skipped),
    weeksEndMs: recent.endMs,
    firstKnownWeek: recent.firstKnownWeek,
    config: { include, exclude, thresholds },
    languages,
  }
  return { engine, facts, snapshots, weekChanges: recent.changes, parsed: measurer.parsed }
}

/** A sample's change comes from every commit since the sample before. */
function snapshotsOf({ history, intakes, picked }: Plan, contents: Contents[]): Snapshot[] {
  const ends = picked.map((step) => history.steps.indexOf(step) + 1)
  return picked.map(({ id, committedAtMs, subject }, position) => {
    const segment = position === 0 ? null : intakes.slice(ends[position - 1], ends[position])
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

const commitsIn = (intakes: Intake[]): number => sumBy(intakes, ({ commits }) => commits)

function arrivalOf({ history: { steps }, intakes, arrivalAt, picked }: Plan): Arrival | null {
  const step = steps[arrivalAt]
  if (!step) return null
  const firstSample = steps.findIndex((each) => each === picked[0])
  const commitsBefore = commitsIn(intakes.slice(0, arrivalAt)) - commitsIn(intakes.slice(0, firstSample + 1))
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
