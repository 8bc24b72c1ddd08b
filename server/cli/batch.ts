/** Scanning many repositories from the command line. */
import { readFileSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { AppError, messageOf } from '../../core/errors.ts'
import type { Stretch } from '../../core/ledger/stretch.ts'
import type { Filters } from '../../core/scope/filters.ts'
import type { Settings } from '../../core/scope/settings.ts'
import { decodeSource } from '../../core/syntax/text.ts'
import type { Db } from '../../db/database.ts'
import { parseSourceList } from '../batch/source-list.ts'
import type { Source } from '../git/source.ts'
import type { Failure } from '../output/export.ts'
import { Scanner, type Job } from '../scan/scanner.ts'
import { absolutePath } from '../typed-path.ts'
import { overviewOf } from '../views/overview.ts'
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
  const listed = parseSourceList(text)
  if (listed.length === 0) throw new AppError('bad-input', `${file} names no repository.`, { hint })
  return listed
}

/** Gives the ended jobs in the order of their sources, whichever finished first. A stretch asks for ledgers too. */
export async function scanAll(
  scanner: Scanner,
  sources: Source[],
  settings: Settings,
  concurrency: number,
  onFailure: (failure: Failure) => void,
  stretch?: Stretch,
): Promise<Job[]> {
  const jobs: Job[] = []
  const queue = sources.values()
  const lane = async (): Promise<void> => {
    for (const source of queue) {
      const position = jobs.length
      const run = (ledger?: Job['ledger']): Promise<Job> => {
        const { job, finished } = scanner.start(source, settings, ledger)
        jobs[position] = job
        return finished
      }
      const scanned = await run()
      const { problem } =
        stretch && scanned.outcome ? await run({ scanId: scanned.outcome.scanId, stretch }) : scanned
      if (problem) onFailure({ source: source.identity, ...problem })
    }
  }
  const timer = setInterval(() => drawProgress(jobs, sources.length), REDRAW_MS)
  try {
    await Promise.all(Array.from({ length: concurrency }, lane))
    return jobs
  } finally {
    clearInterval(timer)
    await scanner.close()
  }
}

function drawProgress(jobs: Job[], total: number): void {
  const running = jobs.filter(({ state }) => state === 'running')
  const ended = jobs.length - running.length
  if (!running[0]) return
  if (total === 1) showProgress(running[0].name, running[0].progress)
  else showProgress(`${ended} of ${total} done · ${running[0].name}`, running[0].progress, ended / total)
}

export function tellWarnings(db: Db, scanIds: number[], filters: Filters): void {
  for (const id of scanIds) {
    const { repo, warnings } = overviewOf(db, id, filters)
    for (const warning of warnings) tell('warning', warning, repo.name)
  }
}
