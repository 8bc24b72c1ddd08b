import { readFileSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { unique } from '../../core/collections.ts'
import { AppError, messageOf } from '../../core/errors.ts'
import { orDefault, UNSPECIFIED, type Stretch } from '../../core/ledger/stretch.ts'
import type { Filters } from '../../core/scope/filters.ts'
import type { Settings } from '../../core/scope/settings.ts'
import { decodeSource } from '../../core/syntax/text.ts'
import { openDatabase, type Db } from '../../db/database.ts'
import { databasePath } from '../database-path.ts'
import type { Source } from '../git/source.ts'
import { joinedList, type Failure } from '../output/export.ts'
import { render, viewEach, type Rendering } from '../output/render.ts'
import type { ScanListName } from '../output/scan-lists.ts'
import { toSummary } from '../output/summary.ts'
import { toTable } from '../output/terminal.ts'
import { parseSources } from '../scan/batch.ts'
import { Scanner, type Job } from '../scan/scanner.ts'
import { parseSourceList } from '../scan/source-list.ts'
import { absolutePath } from '../typed-path.ts'
import { overviewOf } from '../views/overview.ts'
import { COULD_NOT_RUN, emit, showProgress, tell } from './console.ts'
import { filtersOf, settingsOf, wholeNumberOf, type OutputFlags, type SharedFlags } from './options.ts'

export interface ScanFlags extends SharedFlags, OutputFlags<'table' | Rendering['format']> {
  list?: ScanListName
  from?: string
  jobs: string
}

const MAX_JOBS = 32
const REDRAW_MS = 100

export async function scan(given: string[], flags: ScanFlags): Promise<void> {
  const [settings, filters] = [settingsOf(flags), filtersOf(flags)]
  const concurrency = wholeNumberOf('--jobs', flags.jobs, 1, MAX_JOBS)
  const typed = [...given, ...(flags.from === undefined ? [] : await readList(flags.from))]
  if (typed.length === 0) {
    throw new AppError('bad-input', 'No repository was given.', {
      hint: 'Name one, as in `slopeline scan .`, or give a list with --from.',
    })
  }
  const { sources, failures } = parseSources(typed, settings)
  const report = (failure: Failure): void =>
    tell('error', failure, typed.length > 1 ? failure.source : undefined)
  failures.forEach(report)
  const db = openDatabase(databasePath(flags.db))
  try {
    const stretch = flags.list === 'commits' ? orDefault(UNSPECIFIED, settings) : undefined
    const jobs = await scanAll(
      new Scanner(db.name, concurrency),
      sources,
      settings,
      concurrency,
      report,
      stretch,
    )
    failures.push(...jobs.flatMap(({ source, problem }) => (problem ? [{ source, ...problem }] : [])))
    const scanIds = unique(jobs.flatMap(({ outcome }) => outcome?.scanId ?? []))
    if (failures.length > 0) process.exitCode = COULD_NOT_RUN
    if (scanIds.length > 0 || flags.format === 'json')
      emit(format(db, scanIds, filters, failures, flags), flags.output)
  } finally {
    db.close()
  }
}

async function readList(file: string): Promise<string[]> {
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

function format(db: Db, scanIds: number[], filters: Filters, failures: Failure[], flags: ScanFlags): string {
  const { format: kind, list, bom = false } = flags
  tellWarnings(db, scanIds, filters)
  if (kind !== 'table')
    return render(db, { scanIds, filters, format: kind, list: list ?? 'samples', bom, failures })
  const tableOf = (name: ScanListName): string =>
    toTable(joinedList(name, viewEach(db, scanIds, filters, name)))
  if (list) return tableOf(list)
  const summaries = Array.from(viewEach(db, scanIds, filters), toSummary)
  return [...summaries, ...(scanIds.length === 1 ? [tableOf('samples')] : [])].join('\n')
}
