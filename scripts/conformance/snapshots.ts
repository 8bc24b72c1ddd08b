import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { groupBy } from '../../core/collections.ts'
import { dialectOf } from '../../core/languages/index.ts'
import type { Measure } from '../../core/measure/measure.ts'
import { decodeSource } from '../../core/syntax/text.ts'
import { measureText } from '../../server/scan/parser.ts'
import { findClone, hasCommit, readFiles, type Place } from './clones.ts'

export interface Folders {
  clones: string
  reference: string
}

/** A row of a reference table. Every table has a snapshot's name and commit, and most have a path. */
export type Row = { repo: string; sha: string; path: string } & Record<string, string>

/** A file of the reference beside our measure of it, which is null when we could not read it. */
export interface ScoredFile {
  row: Row
  measure: Measure | null
}

export interface Scored {
  /** By the snapshot's name. */
  snapshots: Map<string, ScoredFile[]>
  /** What could not be checked, and why. */
  missing: string[]
}

export const readTable = ({ reference }: Folders, name: string): Row[] =>
  parse<Row>(readFileSync(join(reference, name)), { columns: true })

export const labelOf = ({ repo, path }: Row): string => `${repo}/${path}`

export const wholeRepository = ({ repo, sha }: Row): Place => ({ repository: repo, commit: sha, folder: '' })

/** Measures each file that a reference table lists. */
export async function scoreFiles(
  { clones }: Folders,
  files: Row[],
  placeOf: (row: Row) => Place,
): Promise<Scored> {
  const snapshots = new Map<string, ScoredFile[]>()
  const missing = new Set<string>()
  for (const [name, rows] of groupBy(files, ({ repo }) => repo)) {
    const place = placeOf(rows[0])
    const gitDir = findClone(clones, place.repository)
    if (!gitDir) missing.add(`no clone of ${place.repository} in ${clones}`)
    else if (!hasCommit(gitDir, place.commit))
      missing.add(`the clone of ${place.repository} lacks commit ${place.commit}`)
    else snapshots.set(name, await scoreSnapshot(gitDir, place, rows))
  }
  return { snapshots, missing: [...missing] }
}

async function scoreSnapshot(gitDir: string, place: Place, rows: Row[]): Promise<ScoredFile[]> {
  const blobs = readFiles(gitDir, place, new Set(rows.map(({ path }) => path)))
  const scored: ScoredFile[] = []
  for (const row of rows) {
    const bytes = blobs.get(row.path)
    const text = bytes ? decodeSource(bytes) : null
    const dialect = dialectOf(row.path)
    scored.push({ row, measure: text !== null && dialect ? await measureText(text, dialect) : null })
  }
  return scored
}
