/** Scores the commits of a ledger, by measuring only the files that each changed. */
import type { IncomingCommits } from '../../core/analysis/agents/incoming.ts'
import { KNOWN_AGENTS } from '../../core/analysis/agents/known-agents.ts'
import { changeBetween, type CommitChange, type LedgerEntry } from '../../core/analysis/ledger/entry.ts'
import type { Ends } from '../../core/analysis/ledger/stretch.ts'
import { AppError } from '../../core/model/errors.ts'
import type { Contents } from '../../core/model/files.ts'
import type { Progress } from '../../core/model/progress.ts'
import { Scope } from '../../core/select/scope.ts'
import { saveLedgerEntries, scoredCommits } from '../../db/ledger.ts'
import { readSource } from '../../db/measures.ts'
import type { Scan } from '../../db/scans.ts'
import { GitHistory, type GitRevision } from '../sources/git/history.ts'
import { FileReader } from './file-reader.ts'
import { mergesMainLine } from './hidden-line.ts'
import { Measurer } from './measurer.ts'
import { readRepoPolicy } from './repo-policy.ts'
import type { JobContext } from './running.ts'
import { sourceChangesIn, type SourceChanges } from './source-changes.ts'

/** A commit that changes source or a script. Without a previous one it is a baseline, and nothing of it is measured. */
interface Link {
  revision: GitRevision
  incoming: IncomingCommits
  previous: string | null
  /** Set where a commit that changed only scripts comes after `previous`. The paper's ruler passes over those. */
  previousWithScripts?: string
}

type Listed = Pick<Link, 'revision' | 'incoming'> & { isSource: boolean }

interface LedgerJob extends JobContext, SourceChanges {
  scan: Scan
  history: GitHistory
  scope: Scope
}

/** Each batch is stored as it ends, so memory stays level and a cancelled ledger goes on where it stopped. */
const BATCH_COMMITS = 200
const NOTHING: Contents = { files: [], skipped: [] }

/** Stores the commits between the ends that the scan's ledger lacks. Gives how many blobs were new. */
export async function scoreCommits(
  job: JobContext,
  history: GitHistory,
  scan: Scan,
  ends: Ends,
): Promise<number> {
  const scope = new Scope(scan.settings, readRepoPolicy(history, history.at(history.head)))
  const ledgerJob = {
    ...job,
    scan,
    history,
    scope,
    ...sourceChangesIn(history, new FileReader(job, history, scope)),
  }
  const scored = scoredCommits(job.db, scan)
  const links = linksBetween(ledgerJob, ends).filter(({ revision }) => !scored.has(revision.id))
  let parsed = 0
  for (let start = 0; start < links.length; start += BATCH_COMMITS) {
    const batch = links.slice(start, start + BATCH_COMMITS)
    const progressAt = (share: number): Progress => ({
      phase: 'ledger',
      done: start + Math.floor(share * batch.length),
      total: links.length,
    })
    const result = await scoreBatch(ledgerJob, batch, progressAt)
    saveLedgerEntries(job.db, job.lease, scan, result.entries)
    parsed += result.parsed
  }
  return parsed
}

/** Newest first. */
function linksBetween(
  { history, changesSource, changesScript, watcher }: LedgerJob,
  { base, head, listsBase, latest }: Ends,
): Link[] {
  const revisions = history.revisions()
  const positionOf = (commit: string): number => revisions.findIndex(({ id }) => id === commit)
  const [first, last] = [positionOf(base), positionOf(head)]
  if (first === -1) throw cutShort()
  // A scan with a team's own marks has stored them, and they take the place of these.
  const allIncoming = history.incoming(KNOWN_AGENTS, (done) =>
    watcher.report({ phase: 'history', done, total: revisions.length }),
  )
  const listed: Listed[] = []
  let changing = 0
  for (let position = last; position >= first && changing <= latest; position--) {
    watcher.report({ phase: 'history', done: last - position })
    const revision = revisions[position] as GitRevision
    const isSource = changesSource(revision)
    if (isSource) changing++
    if (isSource || changesScript(revision))
      listed.push({ revision, incoming: allIncoming[position] as IncomingCommits, isSource })
  }
  const links = chained(listed.toReversed()).reverse()
  return listsBase && changing <= latest ? links : links.slice(0, -1)
}

/** Oldest first. */
function chained(commits: Listed[]): Link[] {
  let previous: string | null = null
  let lastScripts: string | undefined
  return commits.map(({ revision, incoming, isSource }) => {
    const link = { revision, incoming, previous, ...(lastScripts && { previousWithScripts: lastScripts }) }
    if (isSource) previous = revision.id
    lastScripts = isSource ? undefined : revision.id
    return link
  })
}

async function scoreBatch(
  job: LedgerJob,
  links: Link[],
  progressAt: (share: number) => Progress,
): Promise<{ entries: LedgerEntry[]; parsed: number }> {
  const { db, history, scope, watcher } = job
  const mergedBy = new Map(
    links
      .filter(({ revision, previous }) => previous !== null && hidesMainLine(job, revision))
      .map(({ revision }) => [revision, authoredIn(job, revision)]),
  )
  const revisions = [
    ...links.flatMap(({ revision, previous }) => (previous === null ? [] : revision)),
    ...[...mergedBy.values()].flat(),
  ]
  const sides = revisions.flatMap(({ previousTree, folderTree }) => {
    watcher.report(progressAt(0))
    return history
      .changedFiles(previousTree, folderTree)
      .map((files) => files.filter(({ path }) => scope.isSource(path) || scope.mayBeScript(path)))
  })
  const measurer = new Measurer(job, new FileReader(job, history, scope))
  const contents = await measurer.measureLists(sides, (done, total) => progressAt(done / total))
  const sidesOf = new Map(
    revisions.map((revision, index) => [revision, contents.slice(2 * index, 2 * index + 2)]),
  )
  const changeIn = (revision: GitRevision): CommitChange => {
    watcher.report(progressAt(1))
    const { id: commit, committedAtMs, subject } = revision
    const [before = NOTHING, after = NOTHING] = sidesOf.get(revision) ?? []
    return {
      commit,
      committedAtMs,
      subject,
      ...changeBetween(before, after, ({ blob }) => readSource(db, blob)),
    }
  }
  const entries = links.map(({ revision, ...link }) => ({
    ...changeIn(revision),
    ...link,
    merged: mergedBy.get(revision)?.map(changeIn),
  }))
  return { entries, parsed: measurer.parsed }
}

const hidesMainLine = ({ scan }: LedgerJob, revision: GitRevision): boolean =>
  revision.id === scan.facts.hiddenLine?.merge || mergesMainLine(revision, scan.refName)

/** The commits within a merge that change source or a script. Merges among them only repeat the others. */
const authoredIn = (
  { history, changesSource, changesScript }: LedgerJob,
  merge: GitRevision,
): GitRevision[] =>
  history
    .mergedBy(merge)
    .filter((revision) => revision.parents.length < 2 && (changesSource(revision) || changesScript(revision)))

const cutShort = (): AppError =>
  new AppError('missing-object', 'The repository no longer holds all of the history that was scanned.', {
    hint: 'Fetch the rest with `git fetch --unshallow`, and try again.',
  })
