import { unique } from '../../core/collections.ts'
import type { AppError } from '../../core/errors.ts'
import { engineOf } from '../../core/languages/index.ts'
import { rangeOf } from '../../core/scope/range.ts'
import { Scope } from '../../core/scope/scope.ts'
import type { Settings } from '../../core/scope/settings.ts'
import { isOverLimit } from '../../core/scope/skip-reasons.ts'
import { pickSamples, steadyTimes } from '../../core/trajectory/sampling.ts'
import type { Snapshot } from '../../core/trajectory/snapshot.ts'
import type { ScanResult } from '../../db/scans.ts'
import { History, type Step } from '../git/history.ts'
import type { Repository } from '../git/objects.ts'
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
  const { fromMs, toMs } = rangeOf(settings.since, settings.until, history.steps.at(-1)?.committedAtMs ?? 0)
  const inRange = history.steps.filter(
    ({ committedAtMs }) => committedAtMs >= fromMs && committedAtMs <= toMs,
  )
  const changing = inRange.filter((step, done) => {
    job.watcher.report({ phase: 'history', done, total: inRange.length })
    return history.changes(step, scope.isSource)
  })
  if (changing.length === 0) throw whyNoCommits(history, scope, settings)
  const picked = pickSamples(changing, settings)
  const { contents, parsed } = await measureTrees(
    picked.map(({ folderTree }) => folderTree),
    { ...job, objects, scope },
  )
  const snapshots = snapshotsOf(picked, contents, history)
  const languages = unique(snapshots.flatMap(({ files }) => files.map(({ language }) => language))).sort()
  if (languages.length === 0)
    throw nothingToScore(
      [],
      snapshots.flatMap(({ skipped }) => skipped),
      settings,
    )
  const upToEnd = history.steps.slice(
    0,
    history.steps.findLastIndex(({ committedAtMs }) => committedAtMs <= toMs) + 1,
  )
  const recent = recentChange(upToEnd, history.isTruncated, objects, scope)
  const { include, exclude, thresholds } = rules.config
  const facts = {
    sourceCommits: changing.length,
    cutAtMs: history.isTruncated ? (history.steps[0]?.committedAtMs ?? null) : null,
    isPartial: snapshots.some(({ skipped }) => skipped.some(({ reason }) => isOverLimit(reason))),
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
  history: History,
): Snapshot[] {
  const commits = history.commitsBetween(picked.map(({ id }) => id))
  return picked.map(({ id, committedAtMs, subject }, position) => ({
    commit: id,
    committedAtMs,
    subject,
    commits: commits[position] ?? null,
    files: [],
    skipped: [],
    ...contents[position],
  }))
}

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
