import { createHash } from 'node:crypto'
import { findArrival, STEADY_USE, type Arrival } from '../../core/agents/arrival.ts'
import { tallyMarks, type Intake } from '../../core/agents/intake.ts'
import { consecutivePairs, sumBy, unique } from '../../core/collections.ts'
import { AppError } from '../../core/errors.ts'
import { engineOf } from '../../core/languages/index.ts'
import { rangeOf, SINCE_AGENTS } from '../../core/scope/range.ts'
import { Scope, type RepoRules } from '../../core/scope/scope.ts'
import type { Settings } from '../../core/scope/settings.ts'
import { isOverLimit } from '../../core/scope/skip-reasons.ts'
import { pickSamples, plausibleTimes, steadyTimes } from '../../core/trajectory/sampling.ts'
import type { Snapshot } from '../../core/trajectory/snapshot.ts'
import type { ScanFacts, ScanResult } from '../../db/scans.ts'
import { History, type Step } from '../git/history.ts'
import type { Repository } from '../git/objects.ts'
import { limit } from '../limits.ts'
import { measureTrees, type Workbench } from './measure-trees.ts'
import { emptyRange, nothingToScore } from './nothing-to-score.ts'
import { recentChange } from './recent-change.ts'
import { readRepoRules } from './repo-rules.ts'

/** Picks the samples of a repository's history, and scores them. */
export async function scoreHistory(
  repository: Repository,
  settings: Settings,
  job: Pick<Workbench, 'db' | 'scanId' | 'watcher'>,
): Promise<ScanResult & { parsed: number }> {
  const { objects } = repository
  const history = new History(repository, (done) => job.watcher.report({ phase: 'history', done }))
  const rules = readRepoRules(repository)
  const scope = new Scope(settings, rules)
  const times = plausibleTimes(history.steps)
  const { fromMs, toMs } = rangeOf(settings.since, settings.until, times.at(-1) ?? 0)
  const intakes = history.intakes((done) =>
    job.watcher.report({ phase: 'history', done, total: history.steps.length }),
  )
  const arrivalAt = findArrival(intakes)
  const start = settings.since === SINCE_AGENTS ? lastChangeBefore(arrivalAt, history, scope) : 0
  const taken = times.map((ms, position) => position >= start && ms >= fromMs && ms <= toMs)
  const isInRange = (_: unknown, position: number): boolean => taken[position] === true
  const inRange = history.steps.filter(isInRange)
  const changing = inRange.filter((step, done) => {
    job.watcher.report({ phase: 'history', done, total: inRange.length })
    return history.changes(step, scope.isSource)
  })
  const [first] = changing
  if (!first) throw whyNoCommits(history, scope, settings)
  const picked = pickSamples(changing, settings)
  const { contents, parsed } = await measureTrees(
    picked.map(({ folderTree }) => folderTree),
    { ...job, objects, scope },
  )
  const positions = picked.map((step) => history.steps.indexOf(step))
  const snapshots = snapshotsOf(picked, contents, segmentsOf(positions, intakes))
  const languages = unique(snapshots.flatMap(({ files }) => files.map(({ language }) => language))).sort()
  if (languages.length === 0)
    throw nothingToScore(
      [],
      snapshots.flatMap(({ skipped }) => skipped),
      settings,
    )
  const upToEnd = history.steps.slice(0, times.findLastIndex((ms) => ms <= toMs) + 1)
  const recent = recentChange(upToEnd, history.isTruncated, objects, scope)
  const { include, exclude, thresholds } = rules.config
  const facts = {
    sourceCommits: changing.length,
    firstCommit: first.id,
    ruler: rulerOf(settings, rules, engineOf(languages)),
    agents: {
      ...tallyMarks(intakes.filter(isInRange)),
      arrival: arrivalOf(history, intakes, arrivalAt, positions),
    },
    cutAtMs: history.isTruncated ? (history.steps[0]?.committedAtMs ?? null) : null,
    ...partialFacts(snapshots),
    weeksEndMs: recent.endMs,
    firstKnownWeek: recent.firstKnownWeek,
    config: { include, exclude, thresholds },
    languages,
  }
  return { engine: engineOf(languages), facts, snapshots, weekChanges: recent.changes, parsed }
}

function snapshotsOf(
  picked: Step[],
  contents: Pick<Snapshot, 'files' | 'skipped'>[],
  segments: Pick<Snapshot, 'commits' | 'marks'>[],
): Snapshot[] {
  return picked.map(({ id, committedAtMs, subject }, position) => ({
    commit: id,
    committedAtMs,
    subject,
    commits: null,
    marks: null,
    ...segments[position - 1],
    files: [],
    skipped: [],
    ...contents[position],
  }))
}

function partialFacts(snapshots: Snapshot[]): Pick<ScanFacts, 'isPartial' | 'sizeLimit'> {
  const reasons = snapshots.flatMap(({ skipped }) => skipped.map(({ reason }) => reason))
  return {
    isPartial: reasons.some(isOverLimit),
    ...(!reasons.includes('too-slow') && { sizeLimit: limit('fileBytes') }),
  }
}

const commitsIn = (intakes: Intake[]): number => sumBy(intakes, ({ commits }) => commits)

/** A sample's change comes from every commit since the sample before. */
const segmentsOf = (positions: number[], intakes: Intake[]): Pick<Snapshot, 'commits' | 'marks'>[] =>
  consecutivePairs(positions)
    .map(([before, after]) => intakes.slice(before + 1, after + 1))
    .map((within) => ({ commits: commitsIn(within), marks: tallyMarks(within) }))

function arrivalOf(
  { steps }: History,
  intakes: Intake[],
  position: number,
  [firstSample = 0]: number[],
): Arrival | null {
  const step = steps[position]
  if (!step) return null
  const commitsBefore = commitsIn(intakes.slice(0, position)) - commitsIn(intakes.slice(0, firstSample + 1))
  return { commit: step.id, committedAtMs: steadyTimes(steps)[position] ?? step.committedAtMs, commitsBefore }
}

/** A range since agents arrived starts from the code as they found it, so that their first change shows. */
function lastChangeBefore(arrival: number, history: History, scope: Scope): number {
  if (arrival >= 0)
    return history.steps.slice(0, arrival).findLastIndex((step) => history.changes(step, scope.isSource))
  throw new AppError('empty-range', 'This history shows no steady use of coding agents.', {
    hint: `That takes ${STEADY_USE.leastMarked} or more agent-marked commits close together, and many agents leave no mark. Give the date instead.`,
  })
}

const rulerOf = (
  { languages, include, exclude, allFiles }: Settings,
  rules: RepoRules,
  engine: string,
): string =>
  createHash('sha256')
    .update(JSON.stringify([languages, include, exclude, allFiles, rules, engine]))
    .digest('hex')

function whyNoCommits(history: History, scope: Scope, settings: Settings): AppError {
  const changing = history.steps.filter((step) => history.changes(step, scope.isSource))
  if (changing.length > 0) return emptyRange(steadyTimes(changing))
  const paths = history.trees.files(history.steps.at(-1)?.folderTree).map(({ path }) => path)
  const skipped = paths.flatMap((path) => {
    const placement = scope.place(path)
    return placement?.skip ? [{ path, language: placement.language, reason: placement.skip }] : []
  })
  return nothingToScore(paths, skipped, settings)
}
