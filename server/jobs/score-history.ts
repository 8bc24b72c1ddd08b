import type { Arrival } from '../../core/analysis/agents/arrival.ts'
import { tallyMarks, type IncomingCommits } from '../../core/analysis/agents/incoming.ts'
import { MARKS_VERSION } from '../../core/analysis/agents/known-agents.ts'
import { agentsWith } from '../../core/analysis/agents/team-agents.ts'
import type { StoredFrame } from '../../core/analysis/trajectory/samples.ts'
import { engineOf } from '../../core/facts/languages/index.ts'
import { sumBy, unique } from '../../core/model/collections.ts'
import { isOverLimit, type Contents } from '../../core/model/files.ts'
import { takenByPaper } from '../../core/rulers/paper-files.ts'
import { steadyTimes } from '../../core/select/sampling.ts'
import { Scope } from '../../core/select/scope.ts'
import type { RepoConfig, Settings } from '../../core/select/settings.ts'
import { findUnmatchedGlobs } from '../../core/select/unmatched-globs.ts'
import type { ChangeLog } from '../../db/parts.ts'
import type { ScanFacts, ScoredHistory } from '../../db/scans.ts'
import { GitHistory } from '../sources/git/history.ts'
import type { FileRef, Revision } from '../sources/history.ts'
import { limit, requireMemoryFor } from '../system/limits.ts'
import { readTouches } from './activity.ts'
import { anchorsOf } from './anchors.ts'
import { FileReader } from './file-reader.ts'
import { findHiddenLine } from './hidden-line.ts'
import { ledgerKeyOf } from './ledger-key.ts'
import { Measurer } from './measurer.ts'
import { nothingToScore } from './nothing-to-score.ts'
import { planScan, type Plan } from './plan.ts'
import { Previewer } from './previewer.ts'
import { recentChange } from './recent-change.ts'
import { readRepoPolicy } from './repo-policy.ts'
import type { JobContext } from './running.ts'
import { sourceChangesIn } from './source-changes.ts'
import { SourceLog } from './source-log.ts'
import type { Target } from './target.ts'

/** Picks the samples of a repository's history, and scores them. */
export async function scoreHistory(
  job: JobContext,
  history: GitHistory,
  { settings, refName }: Target,
  earlierLog: ChangeLog | undefined,
): Promise<ScoredHistory & { plan: Plan; scope: Scope; measurer: Measurer }> {
  const head = history.at(history.head)
  const policy = readRepoPolicy(history, head)
  const scope = new Scope(settings, policy)
  const reader = new FileReader(job, history, scope)
  const measurer = new Measurer(job, reader)
  const ledgerKey = ledgerKeyOf(settings, policy)
  const log = new SourceLog(history, scope, ledgerKey, earlierLog)
  const { folder: configFolder, ...config } = policy.config
  const agentsSince = settings.agentsSince ?? config.agentsSince
  const plan = await planAndPreview(
    { job, history, scope, reader, measurer, log },
    { ...settings, agentsSince },
    config,
  )
  const { revisions, changing, picked } = plan

  const { anchors, commitsSinceAgents } = anchorsOf(plan, history.isTruncated, agentsSince !== undefined)
  const contents = await measurer.measureRevisions([
    ...picked,
    ...anchors.map(({ revision }) => revision ?? history.at(undefined)),
  ])
  const frames = framesOf(plan, contents)
  const anchorFrames = anchors.map(({ revision, commits }, position): StoredFrame => {
    const { id: commit = '', committedAtMs = 0, subject = '' } = revision ?? {}
    return {
      commit,
      committedAtMs,
      subject,
      commits,
      marks: null,
      ...(contents[picked.length + position] as Contents),
    }
  })
  const byPaper = frames.map(takenByPaper)
  const languages = languagesIn(byPaper.some(({ files }) => files.length > 0) ? byPaper : frames)
  const skipped = byPaper.flatMap((frame) => frame.skipped)
  if (languages.length === 0) throw nothingToScore([], skipped, settings)

  const recent = recentChange(history, plan.revisionsToEnd, reader)
  const engine = engineOf(languages)
  const facts = {
    sourceCommits: changing.length,
    firstCommit: changing[0].id,
    ruler: ledgerKey,
    agents: { ...tallyMarks(plan.incomingInRange), arrival: arrivalOf(plan) },
    marksVersion: MARKS_VERSION,
    cutAtMs: history.isTruncated ? (revisions[0]?.committedAtMs ?? null) : null,
    hiddenLine: findHiddenLine(history, plan, refName),
    ...partialFacts(skipped),
    anchors: anchors.map(({ name }) => name),
    ...(agentsSince && { agentsSince: { date: agentsSince, commits: commitsSinceAgents } }),
    weeksEndMs: recent.endMs,
    firstKnownWeek: recent.firstKnownWeek,
    unmatchedGlobs: findUnmatchedGlobs(settings, policy, [head, ...picked]),
    config,
    configPrefix: policy.folder.slice(configFolder.length),
    languages,
  }
  const touches = facts.agents.marked > 0 && readTouches(log.pathsOf, scope, plan, job.watcher)
  return {
    engine,
    facts,
    frames: [...frames, ...anchorFrames],
    parts: { ...(touches && { touches }), changeLog: log.save() },
    marksByCommit: marksOf(plan),
    weekChanges: recent.changes,
    plan,
    scope,
    measurer,
  }
}

interface Scoring {
  job: JobContext
  history: GitHistory
  scope: Scope
  reader: FileReader
  measurer: Measurer
  log: SourceLog
}

/** The parsers work on the head while the history is walked, and a page gets figures as soon as there are any. */
async function planAndPreview(
  { job, history, scope, reader, measurer, log }: Scoring,
  settings: Settings,
  config: RepoConfig,
): Promise<Plan> {
  const head = history.at(history.head)
  const sourcesOf = (revision?: Revision): FileRef[] =>
    revision?.files().filter(({ path }) => scope.isSource(path)) ?? []
  // The last sample has the source files of the head, unless the range ends before it.
  const lastFiles = settings.until === null ? sourcesOf(head) : []
  requireMemoryFor(lastFiles.length, 1)
  const { preview } = job.watcher
  const previewer = preview && new Previewer(job.db, measurer, config.ruler, preview)
  if (lastFiles.length > 0) await previewer?.showHead(history.head, head)
  const { picked, complete } = await measurer.withHeadStart(lastFiles, () => {
    const { changesSource } = sourceChangesIn(history, reader, log.changesSource)
    return planScan(history, settings, scope, changesSource, agentsWith(config.agents), job.watcher)
  })
  requireMemoryFor(lastFiles.length, picked.length)
  await previewer?.showCoarseToFine(picked)
  return measurer.withHeadStart(sourcesOf(picked.at(-2)), complete)
}

export const languagesIn = (frames: Contents[]): string[] =>
  unique(frames.flatMap(({ files }) => files.map(({ language }) => language))).sort()

/** A sample's change comes from every commit since the sample before. */
function framesOf({ revisions, incoming, picked }: Plan, contents: Contents[]): StoredFrame[] {
  const ends = picked.map((revision) => revisions.indexOf(revision) + 1)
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

/** For every commit that the scan's ledger can list. Any between two that change source may change a script. */
function marksOf({ revisions, incoming, changing }: Plan): ScoredHistory['marksByCommit'] {
  const [first, last] = [changing[0], changing.at(-1)].map((end) =>
    revisions.findIndex((each) => each === end),
  ) as [number, number]
  return new Map(
    revisions
      .slice(first, last + 1)
      .map(({ id }, offset) => [id, incoming[first + offset] as IncomingCommits]),
  )
}

export const partialFacts = (skipped: Contents['skipped']): Pick<ScanFacts, 'isPartial' | 'sizeLimit'> => ({
  isPartial: skipped.some(({ reason }) => isOverLimit(reason)),
  ...(!skipped.some(({ reason }) => reason === 'too-slow') && { sizeLimit: limit('fileBytes') }),
})

const commitsIn = (incoming: IncomingCommits[]): number => sumBy(incoming, ({ commits }) => commits)

function arrivalOf({ revisions, incoming, arrivalAt, picked }: Plan): Arrival | null {
  const revision = revisions[arrivalAt]
  if (!revision) return null
  const firstSample = revisions.findIndex((each) => each === picked[0])
  const commitsBefore =
    commitsIn(incoming.slice(0, arrivalAt)) - commitsIn(incoming.slice(0, firstSample + 1))
  return {
    commit: revision.id,
    committedAtMs: steadyTimes(revisions)[arrivalAt] ?? revision.committedAtMs,
    commitsBefore,
  }
}
