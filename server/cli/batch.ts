/** Scanning many repositories from the command line. */
import { readFileSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { decodeSource } from '../../core/facts/syntax/text.ts'
import { AppError, messageOf, type Failure } from '../../core/model/errors.ts'
import type { View } from '../../core/select/filters.ts'
import type { Settings } from '../../core/select/settings.ts'
import type { Db } from '../../db/database.ts'
import { JobQueue, type Job } from '../app/job-queue.ts'
import type { LedgerRequest } from '../app/run-ledger.ts'
import { readOverview } from '../app/trajectory.ts'
import { parseSourceList, type SourceList } from '../sources/list/source-list.ts'
import { columnsIfGrouped, requestsOf, rowsOf, type ScanRequest } from '../sources/list/study-list.ts'
import { absolutePath } from '../system/paths.ts'
import { showProgress, tell } from './console.ts'
import { wholeNumberOf } from './options.ts'

const REDRAW_MS = 100

/** The sources that were typed, and those of a list. */
export async function readRequests(
  given: string[],
  file: string | undefined,
  settings: Settings,
  columns = columnsIfGrouped,
): Promise<{ requests: ScanRequest[]; failures: Failure[]; report: (failure: Failure) => void }> {
  const rows = [...rowsOf(given), ...(file === undefined ? [] : await readList(file, columns))]
  if (rows.length === 0)
    throw new AppError('bad-input', 'No repository was given.', {
      hint: 'Name one, as in `slopeline scan .`, or give a list with --from.',
    })
  const { requests, failures } = requestsOf(rows, settings)
  const report = (failure: Failure): void =>
    tell('error', failure, rows.length > 1 ? failure.source : undefined)
  failures.forEach(report)
  return { requests, failures, report }
}

async function readList(file: string, columns: typeof columnsIfGrouped): Promise<SourceList['rows']> {
  const hint = 'Give --from a text or CSV file with one repository a line, or - for stdin.'
  let text: string | null
  try {
    text = decodeSource(file === '-' ? await buffer(process.stdin) : readFileSync(absolutePath(file)))
  } catch (cause) {
    throw new AppError('bad-input', `${file} cannot be read: ${messageOf(cause)}.`, { hint, cause })
  }
  if (text === null)
    throw new AppError('bad-input', `${file} is not text. If it is a spreadsheet, save it as CSV.`, { hint })
  const { rows, notes } = parseSourceList(text, columns)
  for (const note of notes) tell('note', note)
  if (rows.length === 0) throw new AppError('bad-input', `${file} names no repository.`, { hint })
  return rows
}

/** A job to run on each scan once it is stored. */
export type FollowUp = Omit<LedgerRequest, 'scanId'>

/** Gives the ended jobs in the order of their sources, whichever finished first. */
export async function scanAll(
  queue: JobQueue,
  requests: ScanRequest[],
  concurrency: number,
  onFailure: (failure: Failure) => void,
  followUps: FollowUp[] = [],
): Promise<Job[]> {
  const jobs: Job[] = []
  const waiting = requests.values()
  const lane = async (): Promise<void> => {
    for (const { source, settings, group } of waiting) {
      const position = jobs.length
      const run = (ledger?: Job['ledger']): Promise<Job> => {
        const { job, finished } = queue.start(source, settings, ledger, group)
        jobs[position] = job
        return finished
      }
      let { outcome, problem } = await run()
      for (const followUp of followUps)
        if (outcome) ({ outcome, problem } = await run({ scanId: outcome.scanId, ...followUp }))
      if (problem) onFailure({ source: source.identity, ...problem })
    }
  }
  const timer = setInterval(() => drawProgress(jobs, requests.length), REDRAW_MS)
  try {
    await Promise.all(Array.from({ length: concurrency }, lane))
    return jobs
  } finally {
    clearInterval(timer)
    await queue.close()
  }
}

function drawProgress(jobs: Job[], total: number): void {
  const running = jobs.filter(({ state }) => state === 'running')
  const ended = jobs.length - running.length
  if (!running[0]) return
  if (total === 1) showProgress(running[0].name, running[0].progress)
  else showProgress(`${ended} of ${total} done · ${running[0].name}`, running[0].progress, ended / total)
}

export function tellWarnings(db: Db, scanIds: number[], filters: View): void {
  for (const id of scanIds) {
    const { repo, warnings } = readOverview(db, id, filters)
    for (const warning of warnings) tell('warning', warning, repo.name)
  }
}

const MAX_JOBS = 32

export const concurrencyOf = (jobs: string): number => wholeNumberOf('--jobs', jobs, 1, MAX_JOBS)
