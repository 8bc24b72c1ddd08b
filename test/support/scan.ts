import { settingsSchema } from '../../core/input/schemas.ts'
import { NO_FILTERS } from '../../core/select/filters.ts'
import { openDatabase } from '../../db/database.ts'
import { loadFrames } from '../../db/frames.ts'
import { requestScan, runScan } from '../../server/app/run-scan.ts'
import { readScanView } from '../../server/app/trajectory.ts'
import { withLease } from '../../server/jobs/running.ts'
import { parseSource } from '../../server/sources/git/source.ts'
import { createRepo } from './repo.ts'
import { newDb } from './slopeline.ts'

/** Scans in this process, and gives the outcome with its trajectory. `report` sees each step, and may throw. */
export async function scan(
  { path },
  {
    db = openDatabase(newDb()),
    filters = {},
    report = () => undefined,
    preview = undefined,
    ...settings
  } = {},
) {
  const watcher = { signal: new AbortController().signal, report, preview }
  const [source, parsed] = [parseSource(path), settingsSchema.parse(settings)]
  const lease = requestScan(db, source, parsed)
  const outcome = await withLease({ db, lease, watcher }, (job) => runScan(job, source, parsed, {}))
  const view = readScanView(db, outcome.scanId, { ...NO_FILTERS, ...filters })
  return { ...outcome, ...view, ...view.trajectory, frames: loadFrames(db, outcome.scanId) }
}

/** A repository with one commit for each set of changes. */
export function repoWith(...changes) {
  const repo = createRepo()
  return { ...repo, commits: changes.map((files) => repo.commit(files)) }
}

export const column = (rows, name) => rows.map((row) => row[name])

export const rowCount = (db, table) => db.prepare(`SELECT count(*) FROM ${table}`).pluck().get()
