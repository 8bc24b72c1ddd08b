import { NO_FILTERS } from '../../core/scope/filters.ts'
import { settingsSchema } from '../../core/scope/schemas.ts'
import { openDatabase } from '../../db/database.ts'
import { parseSource } from '../../server/git/source.ts'
import { runScan } from '../../server/scan/scan.ts'
import { viewScan } from '../../server/views/trajectory.ts'
import { createRepo } from './repo.ts'
import { newDb } from './slopeline.ts'

/** Scans in this process, and gives the outcome with its trajectory. `report` sees each step, and may throw. */
export async function scan(
  { path },
  { db = openDatabase(newDb()), filters = {}, report = () => undefined, ...settings } = {},
) {
  const watcher = { signal: new AbortController().signal, report }
  const outcome = await runScan(db, parseSource(path), settingsSchema.parse(settings), {}, watcher)
  const view = viewScan(db, outcome.scanId, { ...NO_FILTERS, ...filters })
  return { ...outcome, ...view, ...view.trajectory }
}

/** A repository with one commit for each set of changes. */
export function repoWith(...changes) {
  const repo = createRepo()
  return { ...repo, commits: changes.map((files) => repo.commit(files)) }
}

export const column = (rows, name) => rows.map((row) => row[name])

export const rowCount = (db, table) => db.prepare(`SELECT count(*) FROM ${table}`).pluck().get()
