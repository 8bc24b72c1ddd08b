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
import type { Source } from '../sources/git/source.ts'
import { parseSourceList } from '../sources/list/source-list.ts'
import { absolutePath } from '../system/paths.ts'
import { showProgress, tell } from './console.ts'

const REDRAW_MS = 100

export async function readList(file: string): Promise<string[]> {
  const hint = 'Give --from a text or CSV file with one repository a line, or - for stdin.'
  let text: string | null
  try {
    text = decodeSource(file === '-' ? await buffer(process.stdin) : readFileSync(absolutePath(file)))
  } catch (cause) {
    throw new AppError('bad-input', `${file} cannot be read: ${messageOf(cause)}.`, { hint, cause })
  }
  if (text === null)
    throw new AppError('bad-input', `${file} is not text. If it is a spreadsheet, save it as CSV.`, { hint })
  const { entries, notes } = parseSourceList(text)
  for (const note of notes) tell('note', note)
  if (entries.length === 0) throw new AppError('bad-input', `${file} names no repository.`, { hint })
  return entries
}

/** A job to run on each scan once it is stored. */
export type FollowUp = Omit<LedgerRequest, 'scanId'>

/** Gives the ended jobs in the order of their sources, whichever finished first. */
export async function scanAll(
  queue: JobQueue,
  sources: Source[],
  settings: Settings,
  concurrency: number,
  onFailure: (failure: Failure) => void,
  followUps: FollowUp[] = [],
): Promise<Job[]> {
  const jobs: Job[] = []
  const waiting = sources.values()
  const lane = async (): Promise<void> => {
    for (const source of waiting) {
      const position = jobs.length
      const run = (ledger?: Job['ledger']): Promise<Job> => {
        const { job, finished } = queue.start(source, settings, ledger)
        jobs[position] = job
        return finished
      }
      let { outcome, problem } = await run()
      for (const followUp of followUps)
        if (outcome) ({ outcome, problem } = await run({ scanId: outcome.scanId, ...followUp }))
      if (problem) onFailure({ source: source.identity, ...problem })
    }
  }
  const timer = setInterval(() => drawProgress(jobs, sources.length), REDRAW_MS)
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
