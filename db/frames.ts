import type { MarkTally } from '../core/analysis/agents/incoming.ts'
import type { SampleCommit, StoredFrame } from '../core/analysis/trajectory/samples.ts'
import type { WeekChange } from '../core/analysis/trajectory/weeks.ts'
import { compareText } from '../core/model/collections.ts'
import type { Role, ScoredFile, SkipReason } from '../core/model/files.ts'
import type { Db } from './database.ts'
import { measuresOfScan } from './measures.ts'

type FileRow = [
  position: number,
  path: string,
  blob: string,
  language: string,
  isTest: number,
  measureId: number | null,
  reason: SkipReason,
  lines: number | null,
  role: Role,
]

export function saveFrames(db: Db, scanId: number, frames: StoredFrame[]): void {
  const insertSample = db.prepare('INSERT INTO samples VALUES (?, ?, ?, ?, ?, ?, ?)')
  const insertFile = db.prepare('INSERT INTO sample_files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)')
  for (const [
    position,
    { commit, committedAtMs, subject, commits, marks, files, skipped },
  ] of frames.entries()) {
    insertSample.run(scanId, position, commit, committedAtMs, subject, commits, JSON.stringify(marks ?? null))
    for (const { path, blob, language, isTest, role, measureId } of files) {
      insertFile.run(scanId, position, path, blob, language, Number(isTest), measureId, null, null, role)
    }
    for (const { path, blob, language, isTest, role, reason, lines } of skipped) {
      insertFile.run(scanId, position, path, blob, language, Number(isTest), null, reason, lines, role)
    }
  }
  db.prepare(
    `INSERT INTO scan_measures
     SELECT DISTINCT scan_id, measure_id FROM sample_files WHERE scan_id = ? AND measure_id IS NOT NULL`,
  ).run(scanId)
}

/** Files come in order of path, so that sums of masses round alike on every run. */
export function loadFrames(db: Db, scanId: number): StoredFrame[] {
  const measures = measuresOfScan(db, scanId)
  const frames = db
    .prepare<[number], Omit<SampleCommit, 'marks'> & { marks: string }>(
      `SELECT commit_id AS "commit", committed_at_ms AS committedAtMs, subject, commits, marks
       FROM samples WHERE scan_id = ? ORDER BY position`,
    )
    .all(scanId)
    .map((row): StoredFrame => ({
      ...row,
      marks: JSON.parse(row.marks) as MarkTally | null,
      files: [],
      skipped: [],
    }))
  const rows = db
    .prepare<[number], FileRow>(
      `SELECT position, path, blob_id, language, is_test, measure_id, skip_reason, skipped_lines, role
       FROM sample_files WHERE scan_id = ? ORDER BY position, path`,
    )
    .raw()
  // Frames that share a file share its entry.
  const latest = new Map<string, ScoredFile>()
  for (const [position, path, blob, language, isTest, measureId, reason, lines, role] of rows.iterate(
    scanId,
  )) {
    const measure = measureId === null ? undefined : measures.get(measureId)
    const frame = frames[position]
    if (measure) {
      const earlier = latest.get(path)
      const file =
        earlier?.measureId === measureId
          ? earlier
          : { path, blob, language, isTest: isTest === 1, role, ...measure }
      latest.set(path, file)
      frame?.files.push(file)
    } else frame?.skipped.push({ path, blob, language, isTest: isTest === 1, role, reason, lines })
  }
  // SQLite orders by bytes, which puts an emoji elsewhere than the scan did.
  for (const { files } of frames) files.sort((a, b) => compareText(a.path, b.path))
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
