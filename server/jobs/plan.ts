import { findArrival, STEADY_USE } from '../../core/analysis/agents/arrival.ts'
import type { IncomingCommits } from '../../core/analysis/agents/incoming.ts'
import type { Agent } from '../../core/analysis/agents/known-agents.ts'
import { AppError } from '../../core/model/errors.ts'
import { parseBound, rangeOf, SINCE_AGENTS } from '../../core/select/range.ts'
import { pickSamples, plausibleTimes, steadyTimes } from '../../core/select/sampling.ts'
import type { Scope } from '../../core/select/scope.ts'
import type { Settings } from '../../core/select/settings.ts'
import type { GitHistory, GitRevision } from '../sources/git/history.ts'
import { emptyRange, nothingToScore } from './nothing-to-score.ts'
import type { RevisionTest } from './source-changes.ts'
import type { Watcher } from './watcher.ts'

/** What walking the history tells, before any file is scored. */
export interface Plan {
  revisions: GitRevision[]
  changesSource: RevisionTest
  /** One for each revision. */
  incoming: IncomingCommits[]
  incomingInRange: IncomingCommits[]
  /** The position of the revision at which steady use of agents began, or -1. */
  arrivalAt: number
  /** The revisions in the range that change source, and the samples among them. */
  changing: [GitRevision, ...GitRevision[]]
  picked: GitRevision[]
  /** Those up to the end of the range, wherever it starts. */
  revisionsToEnd: GitRevision[]
}

/** Agent marks take long to read and seldom decide the samples, so `complete` reads them once those are being scored. */
export function planScan(
  history: GitHistory,
  settings: Settings,
  scope: Scope,
  changesSource: RevisionTest,
  agents: Agent[],
  { report }: Watcher,
): Pick<Plan, 'picked'> & { complete: () => Plan } {
  const revisions = history.revisions()
  const times = plausibleTimes(revisions)
  const { fromMs, toMs } = rangeOf(settings.since, settings.until, times.at(-1) ?? 0)
  let read: IncomingCommits[] | undefined
  const incoming = (): IncomingCommits[] =>
    (read ??= history.incoming(agents, (done) => report({ phase: 'history', done, total: revisions.length })))
  const arrivalMs = parseBound(settings.agentsSince ?? '', 0)?.startMs
  const arrivalAt = (): number =>
    arrivalMs === undefined ? findArrival(incoming()) : times.findIndex((ms) => ms >= arrivalMs)
  const start = settings.since === SINCE_AGENTS ? lastChangeBefore(arrivalAt(), revisions, changesSource) : 0
  const taken = times.map((ms, position) => position >= start && ms >= fromMs && ms <= toMs)
  const isInRange = (_: unknown, position: number): boolean => taken[position] === true
  const [first, ...later] = revisions.filter(isInRange).filter((revision, done, { length: total }) => {
    report({ phase: 'history', done, total })
    return changesSource(revision)
  })
  if (!first) throw whyNoCommits(history, scope, settings, revisions.filter(changesSource))
  const changing: Plan['changing'] = [first, ...later]
  const picked = pickSamples(changing, settings)
  const complete = (): Plan => ({
    revisions,
    changesSource,
    incoming: incoming(),
    incomingInRange: incoming().filter(isInRange),
    arrivalAt: arrivalAt(),
    changing,
    picked,
    revisionsToEnd: revisions.slice(0, times.findLastIndex((ms) => ms <= toMs) + 1),
  })
  return { picked, complete }
}

/** A range since agents arrived starts from the code as they found it, so that their first change shows. */
function lastChangeBefore(arrival: number, revisions: GitRevision[], changesSource: RevisionTest): number {
  if (arrival >= 0) return revisions.slice(0, arrival).findLastIndex(changesSource)
  throw new AppError('empty-range', 'This history shows no steady use of coding agents.', {
    hint: `That takes ${STEADY_USE.leastMarked} or more agent-marked commits close together, and many agents leave no mark. Give the date with --agents-since instead.`,
  })
}

function whyNoCommits(
  history: GitHistory,
  scope: Scope,
  settings: Settings,
  changing: GitRevision[],
): AppError {
  if (changing.length > 0) return emptyRange(steadyTimes(changing))
  const paths = history
    .at(history.head)
    .files()
    .map(({ path }) => path)
  const skipped = paths.flatMap((path) => {
    const placement = scope.place(path)
    return placement?.skip ? [{ path, language: placement.language, reason: placement.skip }] : []
  })
  return nothingToScore(paths, skipped, settings)
}
