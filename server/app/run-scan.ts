import { MARKS_VERSION } from '../../core/analysis/agents/known-agents.ts'
import { LISTED } from '../../core/analysis/changes/review-queue.ts'
import type { Preview } from '../../core/analysis/trajectory/preview.ts'
import { engineOf } from '../../core/facts/languages/index.ts'
import { massOf } from '../../core/model/counts.ts'
import type { Location } from '../../core/model/span.ts'
import { RULERS } from '../../core/rulers/index.ts'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { progressAt } from '../../core/select/sampling.ts'
import { RULER_IDS, type Settings } from '../../core/select/settings.ts'
import { stateAt } from '../../core/track/function-history.ts'
import type { Db } from '../../db/database.ts'
import type { Lease } from '../../db/leases.ts'
import { loadPart } from '../../db/parts.ts'
import {
  asFinished,
  beginScan,
  enlistScan,
  findScan,
  finishScan,
  touchScan,
  type Scan,
} from '../../db/scans.ts'
import { readActivity } from '../jobs/activity.ts'
import { stopParsers } from '../jobs/parser/pool.ts'
import { withHistory, type JobContext } from '../jobs/running.ts'
import { scoreHistory } from '../jobs/score-history.ts'
import { findTarget, type PackSlot, type Target } from '../jobs/target.ts'
import { siteFor } from '../sources/git/site.ts'
import { repoOf, type Source } from '../sources/git/source.ts'
import { limit } from '../system/limits.ts'
import { findCauses, priorityQuest } from './causes.ts'
import { withLastBase } from './check/last-base.ts'
import { newsSinceSeen } from './news.ts'
import { rankedIn } from './priorities.ts'
import { chosenRuler, prepare } from './read-scan.ts'
import { runCheckpoints } from './run-checkpoints.ts'
import { openScan, type StoredScan } from './stored-scan.ts'
import { readOverview } from './trajectory.ts'

export interface ScanOutcome {
  scanId: number
  /** How many blobs were new. */
  parsed: number
  /** The stored scan was of the same commit, so nothing was read. */
  wasUpToDate: boolean
}

/** Past this, following the samples needs the memory more than the search for causes needs warm parsers and caches. */
const MANY_FILES = 5000

/** Takes the lease that a scan runs under. */
export const requestScan = (db: Db, source: Source, settings: Settings): Lease =>
  enlistScan(db, repoOf(source), settings, source.view?.url)

/** Scans a repository into the database. One that fails leaves only its measures, in the cache. */
export async function runScan(
  job: JobContext,
  source: Source,
  settings: Settings,
  slot: PackSlot,
): Promise<ScanOutcome> {
  const { db, lease, watcher } = job
  if (settings.checkpoints) return runCheckpoints(job, source, settings, settings.checkpoints)
  const target = await findTarget(source, settings, slot, watcher)
  const stored = findScan(db, source.identity, target.settings)
  if (stored && isUpToDate(stored, target)) {
    touchScan(db, stored.id, target.refName, Date.now())
    return { scanId: stored.id, parsed: 0, wasUpToDate: true }
  }
  return withHistory(job, source, target, async (history) => {
    const runningId = beginScan(db, lease, { ...target, head: history.head, scannedAtMs: Date.now() })
    const earlierLog = stored && loadPart(db, stored.id, 'changeLog')
    const { plan, scope, measurer, ...scored } = await scoreHistory(job, history, target, earlierLog)
    watcher.report({ phase: 'saving' })
    if (scored.frames.some(({ files }) => files.length > MANY_FILES)) {
      history.forget()
      await stopParsers()
    }
    const result = {
      ...scored,
      facts: { ...scored.facts, rulers: [...RULER_IDS], site: siteFor(source, target.forge) },
    }
    const opened = openScan(db, asFinished(db, runningId, result), result)
    if (!source.isRemote) prepareCheck(job, opened.by(RULERS.review))
    watcher.preview?.(previewOf(opened))
    prepare(opened)
    result.parts.activity = readActivity(history, scope, plan.revisionsToEnd, followedIn(opened), watcher)
    const quests = rankedIn(opened, NO_FILTERS).map((priority) => priorityQuest(opened, priority))
    result.parts.causes = await findCauses(history, measurer, quests)
    const news = await newsSinceSeen(job, history, target.settings)
    if (news) result.parts.news = news
    watcher.commit?.()
    const scanId = finishScan(db, runningId, result, opened.derived)
    // The list of repositories asks for this next.
    readOverview(db, scanId, { ...NO_FILTERS, ruler: 'auto' })
    return { scanId, parsed: measurer.parsed, wasUpToDate: false }
  })
}

/** The next check of this folder can then go on from the scan's end. */
function prepareCheck(job: JobContext, stored: StoredScan): void {
  const { counter, ruler } = stored
  if (!counter) return
  withLastBase(job, ({ load, save }) => {
    const earlier = load(ruler.key)
    if (earlier) counter.resume(earlier)
    save?.(ruler.key, counter.at(stored.measuredFrames().at(-1)?.files ?? []).save())
  })
}

/** All the samples, which can be drawn while alerts, edits and causes are still being found. */
function previewOf(opened: StoredScan): Preview {
  const stored = opened.by(RULERS[chosenRuler(opened, 'auto')])
  const { frames } = stored.series()
  const samples = frames.map(({ index, commit, scores, totals }) => ({
    index,
    progress: progressAt(index - 1, frames.length),
    commit,
    ...scores,
    lines: totals.lines,
  }))
  return { ruler: stored.ruler.id, samples }
}

/** Every file, and each function and copy that a list can name. */
function followedIn(stored: StoredScan): { paths: string[]; places: Location[] } {
  const code = stored.code()
  const { index } = code.frame()
  const functions = code.histories().flatMap((history) => stateAt(history, index) ?? [])
  const alerted = new Set(
    code.alertsInCode().flatMap(({ track, place, name }) => (track === null ? [] : `${place?.path} ${name}`)),
  )
  const named = functions
    .sort((a, b) => massOf(b) - massOf(a))
    .filter(({ path, name }, rank) => rank < LISTED || alerted.has(`${path} ${name}`))
  return {
    paths:
      stored
        .measuredFrames()
        .at(-1)
        ?.files.map(({ path }) => path) ?? [],
    places: [...named, ...code.candidates().flatMap(({ places }) => places)],
  }
}

function isUpToDate({ head, engine, facts }: Scan, target: Target): boolean {
  const isSameCommit = target.head !== undefined && head.startsWith(target.head)
  // A shallow clone may have been deepened, and a limit raised, without the head moving.
  const isAllThereIs = facts.cutAtMs === null && (!facts.isPartial || facts.sizeLimit === limit('fileBytes'))
  const isCurrent = engine === engineOf(facts.languages) && facts.marksVersion === MARKS_VERSION
  return isSameCommit && isAllThereIs && isCurrent
}
