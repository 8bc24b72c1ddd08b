import { orDefault, UNSPECIFIED } from '../../core/analysis/ledger/stretch.ts'
import { unique } from '../../core/model/collections.ts'
import { type Failure } from '../../core/model/errors.ts'
import { keepsEveryFile, type View } from '../../core/select/filters.ts'
import type { Settings } from '../../core/select/settings.ts'
import { openDatabase, type Db } from '../../db/database.ts'
import { JobQueue } from '../app/job-queue.ts'
import { requireCommits } from '../app/stored-scan.ts'
import { joinedList, render, viewEach, type Rendering } from '../formats/export.ts'
import type { ScanListName } from '../formats/list-names.ts'
import { toSummary } from '../formats/summary.ts'
import { toTable } from '../formats/terminal.ts'
import { databasePath } from '../system/paths.ts'
import type { FollowUp } from './batch.ts'
import { concurrencyOf, readRequests, scanAll, tellWarnings } from './batch.ts'
import { COULD_NOT_RUN, emit } from './console.ts'
import { settingsOf, viewOf, type OutputFlags, type SharedFlags } from './options.ts'

export interface ScanFlags extends SharedFlags, OutputFlags<'table' | Rendering['format']> {
  list?: ScanListName
  from?: string
  findCommits?: boolean
  jobs: string
}

export async function scan(given: string[], flags: ScanFlags): Promise<void> {
  const [settings, filters] = [settingsOf(flags), viewFor(flags)]
  const concurrency = concurrencyOf(flags.jobs)
  const { requests, failures, report } = await readRequests(given, flags.from, settings)
  const db = openDatabase(databasePath(flags.db))
  try {
    const jobs = await scanAll(
      new JobQueue(db.name, concurrency),
      requests,
      concurrency,
      report,
      followUpsOf(flags, settings, filters),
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

function followUpsOf({ list, findCommits }: ScanFlags, settings: Settings, view: View): FollowUp[] {
  if (list === 'commits' || findCommits) requireCommits({ settings })
  if (settings.checkpoints) return []
  const followUps: FollowUp[] = list === 'commits' ? [{ stretch: orDefault(UNSPECIFIED, settings) }] : []
  // A scan finds the causes of its priorities, and a filter can bring others to the top.
  if (findCommits ?? !keepsEveryFile(view))
    followUps.push({ stretch: UNSPECIFIED, causes: { ids: findCommits ? 'all' : 'priorities', view } })
  return followUps
}

/** What is for people opens on the ruler that suits the language. */
function viewFor(flags: ScanFlags): View {
  const isForPeople = ['html', 'markdown'].includes(flags.format) || (flags.format === 'table' && !flags.list)
  return { ...viewOf(flags), ruler: flags.ruler ?? (isForPeople ? 'auto' : undefined) }
}

function format(db: Db, scanIds: number[], filters: View, failures: Failure[], flags: ScanFlags): string {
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
