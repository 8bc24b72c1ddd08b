/** The commands that show and delete what the database holds. */
import { isoTime, plural } from '../../core/model/format.ts'
import { printable } from '../../core/model/printable.ts'
import { withDatabase } from '../../db/database.ts'
import { listStoredRepos } from '../../db/repos.ts'
import { forgetRepo, listOutdated } from '../app/stored-repos.ts'
import { toCsv } from '../formats/csv.ts'
import { recordsOf, tabulate } from '../formats/list.ts'
import { toTable } from '../formats/terminal.ts'
import { databasePath } from '../system/paths.ts'
import { emit, tell } from './console.ts'
import type { OutputFlags, SharedFlags } from './options.ts'

export type ListFlags = SharedFlags & OutputFlags<'table' | 'csv' | 'json'>

export async function list({ db, format, bom = false, output }: ListFlags): Promise<void> {
  const { repos, outdated } = await withDatabase(databasePath(db), (opened) => ({
    repos: listStoredRepos(opened),
    outdated: listOutdated(opened),
  }))
  for (const { source, ...warning } of outdated) tell('warning', warning, source)
  const rows = tabulate(repos, [
    ['repo', 'text', ({ source }) => source],
    ['name', 'text', ({ name }) => name, 'minor'],
    ['scans', 'whole', ({ scans }) => scans],
    ['unfinished_scans', 'whole', ({ unfinishedScans }) => unfinishedScans],
    ['ledger_commits', 'whole', ({ ledgerCommits }) => ledgerCommits],
    ['cached_bytes', 'whole', ({ cachedBytes }) => cachedBytes],
    ['scanned_at', 'time', ({ scannedAtMs }) => (scannedAtMs === null ? null : isoTime(scannedAtMs))],
  ])
  if (format === 'json') emit(`${JSON.stringify({ repos: recordsOf(rows) }, null, 2)}\n`, output)
  else emit(format === 'csv' ? toCsv(rows, bom) : toTable(rows), output)
}

export async function forget(typed: string, flags: SharedFlags): Promise<void> {
  const { repo, inside } = await withDatabase(databasePath(flags.db), (db) => forgetRepo(db, typed))
  const what = repo.scans > 0 ? `${plural(repo.scans, 'scan')} and the stored source` : 'the stored source'
  emit(`Deleted ${what} of ${printable(repo.source)}.\n`, undefined)
  for (const { source } of inside)
    tell('warning', {
      message: `${source} is stored by itself, and was kept.`,
      hint: 'Forget it too, to delete its source.',
    })
}
