import type { AgentFacts } from '../core/analysis/agents/arrival.ts'
import type { RepoConfig } from '../core/input/config.ts'
import { AppError } from '../core/model/errors.ts'
import type { StoredFrame, WeekChange } from '../core/model/files.ts'
import type { Site } from '../core/model/links.ts'
import type { Settings } from '../core/select/settings.ts'
import { write, type Db } from './database.ts'
import type { Derived } from './derived.ts'
import { saveFrames, saveWeekChanges } from './frames.ts'
import { deleteUnattended, isAlive, type ProcessRow } from './process.ts'
import { saveRepo, tidy, type Repo } from './repos.ts'

/** What a finished scan learned of the history as a whole. */
export interface ScanFacts {
  /** The first-parent commits in the range that change source. */
  sourceCommits: number
  /** The oldest of them. */
  firstCommit: string
  /** Equal for scans that would score any commit alike. */
  ruler: string
  /** Of all the commits in the range. */
  agents: AgentFacts
  /** The time of the oldest commit, when a shallow clone hides older ones. */
  cutAtMs: number | null
  weeksEndMs: number
  firstKnownWeek: number
  /** The scanned commit's `slopeline.json`. */
  config: RepoConfig
  /** Some source file was past a limit. */
  isPartial: boolean
  /** The limit on a file's bytes. Left out when a file was too slow, which it need not be next time. */
  sizeLimit?: number
  /** The languages of all the files that were scored. */
  languages: string[]
  /** Set when the repository, or the origin of a local one, is on GitHub or GitLab. */
  site?: Site | null
}

export interface ScanStart {
  settings: Settings
  head: string
  refName: string
  scannedAtMs: number
}

export interface Scan extends ScanStart {
  id: number
  repo: Repo
  engine: string
  facts: ScanFacts
}

export type InterruptedScan = Omit<Scan, 'engine' | 'facts'>

export interface ScoredHistory {
  engine: string
  facts: ScanFacts
  frames: StoredFrame[]
  weekChanges: WeekChange[]
}

interface ScanRow extends Omit<Repo, 'id'>, ProcessRow {
  repo_id: number
  settings: string
  head: string
  ref_name: string
  engine: string
  facts: string
}

const selectRows = (db: Db, condition: string, ...values: unknown[]): ScanRow[] =>
  db
    .prepare<unknown[], ScanRow>(
      `SELECT scans.*, source, location, name FROM scans JOIN repos ON repos.id = repo_id WHERE ${condition} ORDER BY scans.id`,
    )
    .all(...values)

const toStart = ({ id, repo_id, source, location, name, ...row }: ScanRow): InterruptedScan => ({
  id,
  repo: { id: repo_id, source, location, name },
  settings: JSON.parse(row.settings) as Settings,
  head: row.head,
  refName: row.ref_name,
  scannedAtMs: row.scanned_at_ms,
})

const selectScans = (db: Db, condition: string, ...values: unknown[]): Scan[] =>
  selectRows(db, `state = 'done' AND ${condition}`, ...values).map((row) => ({
    ...toStart(row),
    engine: row.engine,
    facts: JSON.parse(row.facts) as ScanFacts,
  }))

export const listScans = (db: Db): Scan[] => selectScans(db, 'TRUE')

export const scansOfRepo = (db: Db, repoId: number): Scan[] => selectScans(db, 'repo_id = ?', repoId)

/** The settings must be in the canonical form that their schema gives. */
export const findScan = (db: Db, source: string, settings: Settings): Scan | undefined =>
  selectScans(db, 'source = ? AND settings = ?', source, JSON.stringify(settings))[0]

export function getScan(db: Db, id: number): Scan {
  const [scan] = selectScans(db, 'scans.id = ?', id)
  if (scan) return scan
  throw new AppError('not-found', `There is no scan ${id}.`, {
    hint: 'It may have been deleted. Choose one from the list of repositories.',
  })
}

/** Scans whose process ended before they did. */
export const listInterrupted = (db: Db): InterruptedScan[] =>
  selectRows(db, "state = 'running'")
    .filter((row) => !isAlive(row))
    .map(toStart)

export const beginScan = (db: Db, repo: Omit<Repo, 'id'>, start: ScanStart): number =>
  write(db, () => {
    const insert = db.prepare(
      `INSERT INTO scans (repo_id, settings, state, process_id, scanned_at_ms, head, ref_name) VALUES (?, ?, 'running', ?, ?, ?, ?)`,
    )
    const { settings, scannedAtMs, head, refName } = start
    return Number(
      insert.run(saveRepo(db, repo), JSON.stringify(settings), process.pid, scannedAtMs, head, refName)
        .lastInsertRowid,
    )
  })

/** A running scan as it will be once it is finished. */
export const asFinished = (db: Db, runningId: number, { engine, facts }: ScoredHistory): Scan => ({
  ...toStart(runningRow(db, runningId)),
  engine,
  facts,
})

function runningRow(db: Db, id: number): ScanRow {
  const [row] = selectRows(db, 'scans.id = ?', id)
  if (!row) throw deletedMeanwhile()
  return row
}

/** Stores a running scan's result, all or nothing. Gives the id that it goes by from now on. */
export function finishScan(db: Db, runningId: number, result: ScoredHistory, derived: Derived): number {
  const { id, replaced } = write(db, () => {
    const running = runningRow(db, runningId)
    const earlier = selectRows(db, 'repo_id = ? AND settings = ?', running.repo_id, running.settings).filter(
      (row) => row.id !== runningId,
    )
    const lastingId = findScan(db, running.source, toStart(running).settings)?.id ?? runningId
    const deleted = deleteUnattended(db, earlier)
    db.prepare(
      "UPDATE scans SET id = ?, state = 'done', process_id = NULL, engine = ?, facts = ? WHERE id = ?",
    ).run(lastingId, result.engine, JSON.stringify(result.facts), runningId)
    saveFrames(db, lastingId, result.frames)
    saveWeekChanges(db, lastingId, result.weekChanges)
    derived.saveAs(lastingId)
    return { id: lastingId, replaced: deleted > 0 }
  })
  if (replaced) tidy(db)
  return id
}

/** Records that a stored scan was found to be up to date, which settles any interrupted rescan of it. */
export function touchScan(db: Db, { id, repo, settings }: Scan, refName: string, scannedAtMs: number): void {
  db.prepare('UPDATE scans SET ref_name = ?, scanned_at_ms = ? WHERE id = ?').run(refName, scannedAtMs, id)
  const rescans = selectRows(
    db,
    "state = 'running' AND repo_id = ? AND settings = ?",
    repo.id,
    JSON.stringify(settings),
  )
  for (const row of rescans) if (!isAlive(row)) deleteScan(db, row.id)
}

/** Deletes a scan in any state, and its repository if that has no other. False if there is none. */
export function deleteScan(db: Db, id: number): boolean {
  const existed = db.prepare('DELETE FROM scans WHERE id = ?').run(id).changes > 0
  tidy(db)
  return existed
}

export const deletedMeanwhile = (): AppError =>
  new AppError('cancelled', 'The repository was deleted while it was being scanned.', {
    hint: 'Scan it again to bring it back.',
  })
