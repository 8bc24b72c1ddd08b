/** The files that each repository's jobs have used. A row keeps its file's measure and source from being deleted. */
import type { Provenance } from '../core/select/provenance.ts'
import type { Db } from './database.ts'
import { deleteDeadLeases, writeUnderLease, type Lease } from './leases.ts'
import type { MeasureKey } from './measures.ts'

/** What reading a file tells, short of parsing it. */
export interface Traits {
  bytes: number
  /** Null for a binary file. */
  lines: number | null
  isLfsPointer: boolean
  provenance: Provenance[]
  /** The language that its first line names, as a shebang does. */
  scriptLanguage?: string | undefined
  /** The lines that count towards size, once they have been asked for. */
  countedLines?: number
}

export interface CachedFile extends MeasureKey {
  /** What is taken for vendored or generated depends on these too. */
  path: string
  scopeEngine: string
  traits?: Traits | undefined
}

const KEY_COLUMNS = 'blob_id, grammar, engine, scope_engine, path, repo_id'
/** Roughly what a row takes, without its path. */
const ROW_BYTES = 160
/** Trimming goes this far below the limit, so that a full cache is not trimmed after every job. */
const TRIMMED_SHARE = 0.75
/** A live lease may be using whatever its repository has used since the lease began. */
const NOT_IN_USE =
  'NOT EXISTS (SELECT 1 FROM leases WHERE repo_id = cached_files.repo_id AND id <= last_lease_id)'

/** Values are bound by position, which takes half the time of names. */
const keyOf = ({ blob, grammar, engine, scopeEngine, path }: CachedFile, { repoId }: Lease): unknown[] => [
  blob,
  grammar,
  engine,
  scopeEngine,
  path,
  repoId,
]

/** Marks files as in use, and fills in the traits of those that were read before. */
export function useFiles(db: Db, lease: Lease, files: CachedFile[]): void {
  const upsert = db
    .prepare<unknown[], string | null>(
      `INSERT INTO cached_files VALUES (?, ?, ?, ?, ?, ?, ?, ${ROW_BYTES} + length(?), NULL)
       ON CONFLICT DO UPDATE SET last_lease_id = max(last_lease_id, excluded.last_lease_id) RETURNING traits`,
    )
    .pluck()
  writeUnderLease(db, lease, () => {
    for (const file of files) {
      const traits = upsert.get(...keyOf(file, lease), lease.id, file.path)
      if (traits) file.traits = JSON.parse(traits) as Traits
    }
  })
}

/** Call it once the files' measures are stored, since they count towards the size. */
export function saveTraits(db: Db, lease: Lease, files: CachedFile[]): void {
  const update = db.prepare(
    `UPDATE cached_files SET traits = ?, stored_bytes = ${ROW_BYTES} + length(path) + coalesce(
       (SELECT length(counts) + length(detail) + length(source) FROM measures JOIN blobs ON blobs.id = blob_id
        WHERE (blob_id, grammar, engine) = (cached_files.blob_id, cached_files.grammar, cached_files.engine)), 0)
     WHERE (${KEY_COLUMNS}) = (?, ?, ?, ?, ?, ?)`,
  )
  writeUnderLease(db, lease, () => {
    for (const file of files) update.run(JSON.stringify(file.traits), ...keyOf(file, lease))
  })
}

/** Within a transaction. Drops the least recently used files of a cache that is too large, and says if there were any. */
export function trimCache(db: Db, maxBytes: number): boolean {
  const bytes = db.prepare<[], number>('SELECT total(stored_bytes) FROM cached_files').pluck().get() ?? 0
  if (bytes <= maxBytes) return false
  deleteDeadLeases(db)
  const trim = db.prepare(
    `DELETE FROM cached_files WHERE ${NOT_IN_USE} AND (${KEY_COLUMNS}) IN (
       SELECT ${KEY_COLUMNS} FROM (
         SELECT *, sum(stored_bytes) OVER (ORDER BY last_lease_id DESC ROWS UNBOUNDED PRECEDING) AS newer_bytes
         FROM cached_files
       ) WHERE newer_bytes > ?
     )`,
  )
  return trim.run(maxBytes * TRIMMED_SHARE).changes > 0
}

export function clearCache(db: Db, repoId: number): void {
  deleteDeadLeases(db)
  db.prepare('DELETE FROM last_bases WHERE repo_id = ?').run(repoId)
  db.prepare(`DELETE FROM cached_files WHERE repo_id = ? AND ${NOT_IN_USE}`).run(repoId)
}
