import type { AgentFacts } from '../core/analysis/agents/arrival.ts'
import type { CommitMarks } from '../core/analysis/agents/incoming.ts'
import type { StoredFrame } from '../core/analysis/trajectory/samples.ts'
import type { HiddenLine } from '../core/analysis/trajectory/warnings.ts'
import type { WeekChange } from '../core/analysis/trajectory/weeks.ts'
import { AppError } from '../core/model/errors.ts'
import type { Site } from '../core/model/links.ts'
import type { RepoConfig, RulerId, Settings } from '../core/select/settings.ts'
import type { UnmatchedGlob } from '../core/select/unmatched-globs.ts'
import { read, write, type Db } from './database.ts'
import { deleteUnreferenced } from './deletion.ts'
import type { Derived } from './derived.ts'
import { saveFrames, saveWeekChanges } from './frames.ts'
import { deletedMeanwhile, liveLeaseIds, takeLease, type Lease } from './leases.ts'
import { saveMarks } from './marks.ts'
import { saveParts, type ScanParts } from './parts.ts'
import type { Repo } from './repos.ts'

/** What a finished scan learned of the history as a whole. */
export interface ScanFacts {
  /** The first-parent commits in the range that change source. */
  sourceCommits: number
  /** The oldest of them. */
  firstCommit: string
  /** The ledger key, under the name that it was released with. Equal for scans that count the same files. */
  ruler: string
  /** Those that can read it. A scan of format 1 names none, and has only the paper's. */
  rulers?: RulerId[]
  /** The date on which the team says that agents arrived, and the source-changing commits since. */
  agentsSince?: { date: string; commits: number }
  /** Of all the commits in the range. */
  agents: AgentFacts
  /** Of the list by which marks were read. A scan of format 1 has none, and keeps its marks in its ledger. */
  marksVersion?: number
  /** The time of the oldest commit, when a shallow clone hides older ones. */
  cutAtMs: number | null
  hiddenLine?: HiddenLine | undefined
  /** The frames after the samples, which were scored for one question each. */
  anchors?: Anchor[]
  weeksEndMs: number
  firstKnownWeek: number
  /** The scanned commit's `slopeline.json`. */
  config: RepoConfig
  /** From the folder of that file to the scanned one. */
  configPrefix?: string
  /** Those that match no file of any sample, nor of the scanned commit. Older scans did not look. */
  unmatchedGlobs?: UnmatchedGlob[]
  /** Of checkpoints: the symbolic links that were not followed. */
  links?: string[]
  /** Some source file was past a limit. */
  isPartial: boolean
  /** The limit on a file's bytes. Left out when a file was too slow, which it need not be next time. */
  sizeLimit?: number
  /** The languages of all the files that were scored. */
  languages: string[]
  /** Set when the repository, or the origin of a local one, is on a host that we can link to. */
  site?: Site | null
}

/** The code eight weeks before the end; some commits before agents arrived; and as they found it. */
export type Anchor = 'recent' | 'before-agents' | 'at-agents'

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

type UnfinishedScan = Omit<Scan, 'engine' | 'facts'>

export interface InterruptedScan extends UnfinishedScan {
  /** What to give as the source to finish it. */
  location: string
}

export interface ScoredHistory {
  engine: string
  facts: ScanFacts
  /** The samples, and then the anchors. */
  frames: StoredFrame[]
  parts: ScanParts
  marksByCommit: Map<string, CommitMarks>
  weekChanges: WeekChange[]
}

interface ScanRow extends Omit<Repo, 'id'> {
  id: number
  scanned_at_ms: number
  repo_id: number
  settings: string
  head: string
  ref_name: string
  view_url: string | null
  engine: string
  facts: string
}

/** Takes the ids of the live leases. */
const INTERRUPTED = "state = 'running' AND coalesce(lease_id, 0) NOT IN (SELECT value FROM json_each(?))"

const selectRows = (db: Db, condition: string, ...values: unknown[]): ScanRow[] =>
  db
    .prepare<unknown[], ScanRow>(
      `SELECT scans.*, source, location, name FROM scans JOIN repos ON repos.id = repo_id WHERE ${condition} ORDER BY scans.id`,
    )
    .all(...values)

const toStart = ({ id, repo_id, source, location, name, ...row }: ScanRow): UnfinishedScan => ({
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

export const hasScan = (db: Db, id: number): boolean =>
  db.prepare('SELECT 1 FROM scans WHERE id = ?').get(id) !== undefined

export function getScan(db: Db, id: number): Scan {
  const [scan] = selectScans(db, 'scans.id = ?', id)
  if (scan) return scan
  throw new AppError('not-found', `There is no scan ${id}.`, {
    hint: 'It may have been deleted. Choose one from the list of repositories.',
  })
}

/** Scans whose process ended before they did. */
export const listInterrupted = (db: Db): InterruptedScan[] =>
  read(db, () =>
    selectRows(db, INTERRUPTED, liveLeaseIds(db)).map((row) => ({
      ...toStart(row),
      location: row.view_url ?? row.location,
    })),
  )

/** Lists a scan as soon as it is asked for, so that it counts as interrupted if its turn never comes. */
export const enlistScan = (db: Db, repo: Omit<Repo, 'id'>, settings: Settings, viewUrl?: string): Lease =>
  write(db, () => {
    const lease = takeLease(db, repo)
    db.prepare(
      `INSERT INTO scans (repo_id, settings, state, lease_id, scanned_at_ms, head, ref_name, view_url)
       VALUES (?, ?, 'running', ?, ?, '', ?, ?)`,
    ).run(lease.repoId, JSON.stringify(settings), lease.id, Date.now(), settings.ref ?? 'HEAD', viewUrl)
    replaceInterrupted(db, lease)
    return lease
  })

/** Records what the scan under a lease turned out to be of, and gives its id. */
export const beginScan = (
  db: Db,
  lease: Lease,
  { settings, scannedAtMs, head, refName }: ScanStart,
): number =>
  write(db, () => {
    const id = db
      .prepare<unknown[], number>(
        `UPDATE scans SET settings = ?, scanned_at_ms = ?, head = ?, ref_name = ?, view_url = NULL
         WHERE lease_id = ? RETURNING id`,
      )
      .pluck()
      .get(JSON.stringify(settings), scannedAtMs, head, refName, lease.id)
    if (id === undefined) throw deletedMeanwhile()
    replaceInterrupted(db, lease)
    return id
  })

/** A new attempt takes the place of the interrupted ones that asked for the same. */
function replaceInterrupted(db: Db, lease: Lease): void {
  db.prepare(
    `DELETE FROM scans WHERE ${INTERRUPTED}
       AND (repo_id, settings, view_url) IS (SELECT repo_id, settings, view_url FROM scans WHERE lease_id = ?)`,
  ).run(liveLeaseIds(db), lease.id)
}

/** A running scan as it will be once it is finished. */
export const asFinished = (db: Db, runningId: number, { engine, facts }: ScoredHistory): Scan => ({
  ...readRunning(db, runningId),
  engine,
  facts,
})

function readRunning(db: Db, id: number): UnfinishedScan {
  const [row] = selectRows(db, 'scans.id = ?', id)
  if (!row) throw deletedMeanwhile()
  return toStart(row)
}

/** Stores a running scan's result, all or nothing. Gives the id that it goes by from now on. */
export const finishScan = (db: Db, runningId: number, result: ScoredHistory, derived: Derived): number =>
  write(db, () => {
    const running = readRunning(db, runningId)
    const earlier = findScan(db, running.repo.source, running.settings)
    const id = earlier?.id ?? runningId
    if (earlier) db.prepare('DELETE FROM scans WHERE id = ?').run(id)
    db.prepare(
      "UPDATE scans SET id = ?, state = 'done', lease_id = NULL, engine = ?, facts = ? WHERE id = ?",
    ).run(id, result.engine, JSON.stringify(result.facts), runningId)
    saveFrames(db, id, result.frames)
    saveParts(db, id, result.parts)
    saveMarks(db, id, result.marksByCommit)
    saveWeekChanges(db, id, result.weekChanges)
    derived.saveAs(id)
    if (earlier) deleteUnreferenced(db)
    return id
  })

/** Records that a stored scan was found to be up to date. */
export function touchScan(db: Db, id: number, refName: string, scannedAtMs: number): void {
  db.prepare('UPDATE scans SET ref_name = ?, scanned_at_ms = ? WHERE id = ?').run(refName, scannedAtMs, id)
}
