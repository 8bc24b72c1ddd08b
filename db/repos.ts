import type { Db } from './database.ts'

export interface Repo {
  id: number
  /** The normalised URL or the absolute path, which is its identity. */
  source: string
  /** What to open or fetch. */
  location: string
  name: string
}

export const addRepo = (db: Db, repo: Omit<Repo, 'id'>): number =>
  Number(db.prepare('INSERT INTO repos VALUES (NULL, @source, @location, @name)').run(repo).lastInsertRowid)

export function updateRepo(db: Db, repo: Repo): void {
  db.prepare('UPDATE repos SET location = @location, name = @name WHERE id = @id').run(repo)
}

export const findRepoId = (db: Db, source: string): number | undefined =>
  db.prepare<[string], number>('SELECT id FROM repos WHERE source = ?').pluck().get(source)

/** A repository, and how much is stored of it. */
export interface StoredRepo extends Repo {
  scans: number
  /** Waiting, running or interrupted. */
  unfinishedScans: number
  ledgerCommits: number
  cachedBytes: number
  scannedAtMs: number | null
}

export const listStoredRepos = (db: Db): StoredRepo[] =>
  db
    .prepare<[], StoredRepo>(
      `SELECT *,
         (SELECT count(*) FROM scans WHERE repo_id = repos.id AND state = 'done') AS scans,
         (SELECT count(*) FROM scans WHERE repo_id = repos.id AND state = 'running') AS unfinishedScans,
         (SELECT count(DISTINCT commit_id) FROM ledger_commits WHERE repo_id = repos.id) AS ledgerCommits,
         (SELECT total(stored_bytes) FROM cached_files WHERE repo_id = repos.id) AS cachedBytes,
         (SELECT max(scanned_at_ms) FROM scans WHERE repo_id = repos.id AND state = 'done') AS scannedAtMs
       FROM repos ORDER BY source`,
    )
    .all()
