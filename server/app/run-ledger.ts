import type { IncomingCommits } from '../../core/analysis/agents/incoming.ts'
import { changeBetween, isPartial, type LedgerEntry } from '../../core/analysis/ledger/entry.ts'
import { entriesBetween, type Ends, type Stretch } from '../../core/analysis/ledger/stretch.ts'
import { engineOf } from '../../core/facts/languages/index.ts'
import { decodeSource } from '../../core/facts/syntax/text.ts'
import { consecutivePairs } from '../../core/model/collections.ts'
import { AppError } from '../../core/model/errors.ts'
import type { Contents, ScoredFile } from '../../core/model/files.ts'
import type { Progress } from '../../core/model/progress.ts'
import { Scope } from '../../core/select/scope.ts'
import type { Db } from '../../db/database.ts'
import { ledgerReader, saveLedgerEntries, scoredCommits } from '../../db/ledger.ts'
import type { Scan } from '../../db/scans.ts'
import { Measurer, type MeasureJob } from '../jobs/measurer.ts'
import { readRepoPolicy } from '../jobs/repo-policy.ts'
import { asClaim } from '../jobs/running.ts'
import { scannedTarget, type PackSlot } from '../jobs/target.ts'
import type { Watcher } from '../jobs/watcher.ts'
import { History, type Step } from '../sources/git/history.ts'
import { readObject, type Repository } from '../sources/git/objects.ts'
import type { Source } from '../sources/git/source.ts'
import type { TreeFile } from '../sources/git/tree.ts'
import { endsOf } from './ledger.ts'
import type { ScanOutcome } from './run-scan.ts'
import { readScan } from './stored-scan.ts'

export interface LedgerRequest {
  scanId: number
  stretch: Stretch
}

/** A source-changing commit. Without a previous one it is a baseline, and nothing of it is measured. */
interface Link {
  step: Step
  incoming: IncomingCommits
  previous: string | null
}

/** Each batch is stored as it ends, so memory stays level and a cancelled ledger goes on where it stopped. */
const BATCH_COMMITS = 200
const NOTHING: Contents = { files: [], skipped: [] }

/** Scores the commits of a stretch that are not stored yet, by measuring only the files that each changed. */
export async function runLedger(
  db: Db,
  source: Source,
  { scanId, stretch }: LedgerRequest,
  slot: PackSlot,
  watcher: Watcher,
): Promise<ScanOutcome> {
  watcher.report({ phase: 'opening' })
  const { scan, ends } = readScan(db, scanId, (stored) => ({
    scan: stored.scan,
    ends: endsOf(stored, stretch),
  }))
  const stored = entriesBetween(ends, ledgerReader(db, scan))
  if (stored && !stored.some(isPartial)) return { scanId, parsed: 0, wasUpToDate: true }
  if (scan.engine !== engineOf(scan.facts.languages)) throw otherEngine()
  const target = scannedTarget(source, scan, slot, watcher)
  return asClaim({ db, source, target, watcher }, async (runningId, repository) => {
    const scope = new Scope(scan.settings, readRepoPolicy(repository))
    const bench = { db, scanId: runningId, objects: repository.objects, scope, watcher }
    return { scanId, parsed: await scoreStretch(scan, ends, repository, bench), wasUpToDate: false }
  })
}

/** Gives how many blobs were new. */
async function scoreStretch(
  scan: Scan,
  ends: Ends,
  repository: Repository,
  bench: MeasureJob,
): Promise<number> {
  const { db, watcher } = bench
  const history = new History(repository, (done) => watcher.report({ phase: 'history', done }))
  const scored = scoredCommits(db, scan)
  const links = linksBetween(ends, history, bench).filter(({ step }) => !scored.has(step.id))
  let parsed = 0
  for (let start = 0; start < links.length; start += BATCH_COMMITS) {
    const batch = links.slice(start, start + BATCH_COMMITS)
    const progressAt = (share: number): Progress => ({
      phase: 'ledger',
      done: start + Math.floor(share * batch.length),
      total: links.length,
    })
    const result = await scoreBatch(batch, history, bench, progressAt)
    saveLedgerEntries(db, scan, result.entries)
    parsed += result.parsed
  }
  return parsed
}

/** Newest first. */
function linksBetween(
  { base, head, listsBase, latest }: Ends,
  history: History,
  { scope, watcher }: MeasureJob,
): Link[] {
  const { steps } = history
  const positionOf = (commit: string): number => steps.findIndex(({ id }) => id === commit)
  const [first, last] = [positionOf(base), positionOf(head)]
  if (first === -1) throw cutShort()
  const allIncoming = history.incoming((done) =>
    watcher.report({ phase: 'history', done, total: steps.length }),
  )
  const changing: Link[] = []
  for (let position = last; position >= first && changing.length <= latest; position--) {
    watcher.report({ phase: 'history', done: last - position })
    const [step, incoming] = [steps[position] as Step, allIncoming[position] as IncomingCommits]
    if (history.changes(step, scope.isSource)) changing.push({ step, incoming, previous: null })
  }
  const links = consecutivePairs(changing).map(([link, { step }]) => ({ ...link, previous: step.id }))
  return listsBase && links.length < latest ? [...links, ...changing.slice(-1)] : links
}

async function scoreBatch(
  links: Link[],
  { trees }: History,
  bench: MeasureJob,
  progressAt: (share: number) => Progress,
): Promise<{ entries: LedgerEntry[]; parsed: number }> {
  const { objects, scope, watcher } = bench
  const sides = links.flatMap(({ step, previous }) => {
    watcher.report(progressAt(0))
    const changes = previous === null ? [] : [...trees.changes(step.previousTree, step.folderTree)]
    return (['before', 'after'] as const).map((side): TreeFile[] =>
      changes.flatMap(({ path, [side]: blob }) => (blob && scope.isSource(path) ? { path, blob } : [])),
    )
  })
  const measurer = new Measurer(bench)
  const contents = await measurer.measureLists(sides, (done, total) => progressAt(done / total))
  const textOf = ({ blob, path }: ScoredFile): string =>
    decodeSource(readObject(objects, blob, 'blob', path)) ?? ''
  const entries = links.map(({ step: { id, committedAtMs, subject }, incoming, previous }, position) => {
    watcher.report(progressAt(1))
    const [before = NOTHING, after = NOTHING] = contents.slice(2 * position, 2 * position + 2)
    return { commit: id, committedAtMs, subject, incoming, previous, ...changeBetween(before, after, textOf) }
  })
  return { entries, parsed: measurer.parsed }
}

const otherEngine = (): AppError =>
  new AppError(
    'bad-input',
    'This scan was counted by another version of the engine, so commits would not add up to it.',
    {
      hint: 'Rescan, and try again.',
    },
  )

const cutShort = (): AppError =>
  new AppError('missing-object', 'The repository no longer holds all of the history that was scanned.', {
    hint: 'Fetch the rest with `git fetch --unshallow`, and try again.',
  })
