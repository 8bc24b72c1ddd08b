import type { Db } from './database.ts'

export interface Repo {
  id: number
  /** The normalised URL or the absolute path, which is its identity. */
  source: string
  /** What to open or fetch. */
  location: string
  name: string
}

/** Within a transaction. Gives the repository's id, adding it if it is new. */
export const saveRepo = (db: Db, repo: Omit<Repo, 'id'>): number =>
  db
    .prepare<Omit<Repo, 'id'>, number>(
      `INSERT INTO repos (source, location, name) VALUES (@source, @location, @name)
       ON CONFLICT (source) DO UPDATE SET location = excluded.location RETURNING id`,
    )
    .pluck()
    .get(repo) as number

export const findRepoId = (db: Db, source: string): number | undefined =>
  db.prepare<[string], number>('SELECT id FROM repos WHERE source = ?').pluck().get(source)
