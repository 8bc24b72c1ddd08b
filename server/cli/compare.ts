import type { Study } from '../../core/analysis/groups/study.ts'
import { TOO_FEW_TO_TEST } from '../../core/text/study.ts'
import { withDatabase } from '../../db/database.ts'
import { readComparison } from '../app/comparison.ts'
import { JobQueue } from '../app/job-queue.ts'
import { renderStudy, type StudyRendering } from '../formats/study.ts'
import { studyColumns } from '../sources/list/study-list.ts'
import { databasePath } from '../system/paths.ts'
import { concurrencyOf, readRequests, scanAll, tellWarnings } from './batch.ts'
import { COULD_NOT_RUN, emit, tell } from './console.ts'
import { settingsOf, viewOf, type OutputFlags, type SharedFlags } from './options.ts'

export interface CompareFlags
  extends SharedFlags, OutputFlags<StudyRendering['format']>, Pick<StudyRendering, 'list'> {
  from?: string
  jobs: string
}

export async function compare(given: string[], flags: CompareFlags): Promise<void> {
  const { format, list, bom = false } = flags
  const filters = {
    ...viewOf(flags),
    ruler: flags.ruler ?? (['csv', 'json'].includes(format) ? ('paper' as const) : ('auto' as const)),
  }
  const concurrency = concurrencyOf(flags.jobs)
  const { requests, failures, report } = await readRequests(
    given,
    flags.from,
    settingsOf(flags),
    studyColumns,
  )
  await withDatabase(databasePath(flags.db), async (db) => {
    const jobs = await scanAll(new JobQueue(db.name, concurrency), requests, concurrency, report)
    failures.push(...jobs.flatMap(({ source, problem }) => (problem ? [{ source, ...problem }] : [])))
    if (failures.length > 0) process.exitCode = COULD_NOT_RUN
    const scanned = jobs.flatMap(({ outcome }, position) =>
      outcome ? { id: outcome.scanId, group: requests[position]?.group ?? null } : [],
    )
    if (scanned.length === 0) return
    const scanIds = scanned.map(({ id }) => id)
    // A list that names groups is the whole study. Without one, the dashboard's groups hold.
    const groups = scanned.some(({ group }) => group !== null) ? scanned.map(({ group }) => group) : undefined
    const comparison = readComparison(db, { scanIds, filters }, groups)
    tellWarnings(db, scanIds, { ...filters, ruler: comparison.ruler })
    for (const difference of comparison.differences) tell('warning', difference)
    if (list === 'differences') noteUntested(comparison.study)
    emit(renderStudy(comparison, { format, list, bom, failures }), flags.output)
  })
}

function noteUntested({ differences }: Study): void {
  if (differences.length === 0)
    tell('note', { message: 'There is only one group.', hint: 'Give --from a list with a `group` column.' })
  else if (differences.some(({ p }) => p === null))
    tell('note', { message: TOO_FEW_TO_TEST, hint: 'Those cells are empty.' })
}
