import type { MarkTally } from '../core/analysis/agents/incoming.ts'
import type { SampleCommit, StoredFrame } from '../core/analysis/trajectory/samples.ts'
import type { WeekChange } from '../core/analysis/trajectory/weeks.ts'
import { compareText } from '../core/model/collections.ts'
import {
  scoredFile,
  type Role,
  type ScoredFile,
  type SkippedFile,
  type SkipReason,
} from '../core/model/files.ts'
import type { Db } from './database.ts'
import { measuresOfScan } from './measures.ts'

type FileRow = [
  position: number,
  lastPosition: number,
  path: string,
  blob: string,
  language: string,
  isTest: number,
  measureId: number | null,
  reason: SkipReason,
  lines: number | null,
  role: Role,
]

/** A file has one row for as long as it stays the same. */
export function saveFrames(db: Db, scanId: number, frames: StoredFrame[]): void {
  const insertSample = db.prepare('INSERT INTO samples VALUES (?, ?, ?, ?, ?, ?, ?)')
  for (const [position, { commit, committedAtMs, subject, commits, marks }] of frames.entries())
    insertSample.run(scanId, position, commit, committedAtMs, subject, commits, JSON.stringify(marks ?? null))
  const insertFile = db.prepare('INSERT INTO sample_files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)')
  for (const { file, first, last } of staysIn(frames)) {
    const { path, blob, language, isTest, role } = file
    const outcome = 'reason' in file ? [null, file.reason, file.lines] : [file.measureId, null, null]
    insertFile.run(scanId, first, path, blob, language, Number(isTest), ...outcome, role, last)
  }
  db.prepare(
    `INSERT INTO scan_measures
     SELECT DISTINCT scan_id, measure_id FROM sample_files WHERE scan_id = ? AND measure_id IS NOT NULL`,
  ).run(scanId)
}

/** The frames in a row that share a file. */
interface Stay {
  file: ScoredFile | SkippedFile
  first: number
  last: number
}

function staysIn(frames: StoredFrame[]): Stay[] {
  const stays: Stay[] = []
  const latest = new Map<Stay['file'], Stay>()
  for (const [position, { files, skipped }] of frames.entries())
    for (const file of [...files, ...skipped]) {
      const stay = latest.get(file)
      if (stay?.last === position - 1) stay.last = position
      else {
        const begun = { file, first: position, last: position }
        stays.push(begun)
        latest.set(file, begun)
      }
    }
  return stays
}

export const loadCommits = (db: Db, scanId: number): SampleCommit[] =>
  db
    .prepare<[number], Omit<SampleCommit, 'marks'> & { marks: string }>(
      `SELECT commit_id AS "commit", committed_at_ms AS committedAtMs, subject, commits, marks
       FROM samples WHERE scan_id = ? ORDER BY position`,
    )
    .all(scanId)
    .map((row) => ({ ...row, marks: JSON.parse(row.marks) as MarkTally | null }))

/** Files come in order of path, so that sums of masses round alike on every run. Frames that share a file share its entry. */
export function loadFrames(db: Db, scanId: number): StoredFrame[] {
  const measures = measuresOfScan(db, scanId)
  const frames = loadCommits(db, scanId).map((commit): StoredFrame => ({ ...commit, files: [], skipped: [] }))
  const rows = db
    .prepare<[number], FileRow>(
      `SELECT position, coalesce(last_position, position), path, blob_id, language, is_test, measure_id, skip_reason,
         skipped_lines, role
       FROM sample_files WHERE scan_id = ? ORDER BY position`,
    )
    .raw()
    .all(scanId)
    // SQLite would order by bytes, which puts an emoji elsewhere than the scan did.
    .sort((a, b) => compareText(a[2], b[2]))
  let scored: ScoredFile | undefined
  for (const [first, last, path, blob, language, isTest, measureId, reason, lines, role] of rows) {
    const measure = measures.get(measureId ?? -1)
    const holders = frames.slice(first, last + 1)
    if (measure) {
      if (scored?.path !== path || scored.measureId !== measureId)
        scored = scoredFile({ path, language, isTest: isTest === 1, role }, blob, measure)
      for (const { files } of holders) files.push(scored)
    } else {
      const file = { path, blob, language, isTest: isTest === 1, role, reason, lines }
      for (const { skipped } of holders) skipped.push(file)
    }
  }
  return frames
}

export function saveWeekChanges(db: Db, scanId: number, changes: WeekChange[]): void {
  const insert = db.prepare('INSERT INTO week_changes VALUES (?, ?, ?, ?, ?, ?, ?)')
  for (const { week, path, language, isTest, role, deltaLoc } of changes) {
    insert.run(scanId, week, path, language, Number(isTest), deltaLoc, role)
  }
}

export const loadWeekChanges = (db: Db, scanId: number): WeekChange[] =>
  db
    .prepare<[number], Omit<WeekChange, 'isTest'> & { isTest: number }>(
      'SELECT week, path, language, is_test AS isTest, role, delta_loc AS deltaLoc FROM week_changes WHERE scan_id = ?',
    )
    .all(scanId)
    .map((row) => ({ ...row, isTest: row.isTest === 1 }))
