import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { dialectOf } from '../../core/facts/languages/index.ts'
import type { Measure } from '../../core/facts/measure/measure.ts'
import { decodeSource } from '../../core/facts/syntax/text.ts'
import { groupBy } from '../../core/model/collections.ts'
import { measureText } from '../../server/jobs/parser/parser.ts'
import { findClone } from '../find-clone.ts'
import { hasCommit, readFiles, type Whereabouts } from './clones.ts'

export interface Folders {
  clones: string
  reference: string
}

/** A row of a reference table. Every table has a snapshot's name and commit, and most have a path. */
export type Row = { repo: string; sha: string; path: string } & Record<string, string>

/** A file of the reference beside our measure of it, which is null when we could not read it. */
export interface MeasuredFile {
  row: Row
  measure: Measure | null
}

interface Measured {
  /** By the snapshot's name. */
  snapshots: Map<string, MeasuredFile[]>
  /** What could not be checked, and why. */
  missing: string[]
}

export const readTable = ({ reference }: Folders, name: string): Row[] =>
  parse<Row>(readFileSync(join(reference, name)), { columns: true })

export const labelOf = ({ repo, path }: Row): string => `${repo}/${path}`

export const wholeRepository = ({ repo, sha }: Row): Whereabouts => ({
  repository: repo,
  commit: sha,
  folder: '',
})

/** Measures each file that a reference table lists. */
export async function measureFiles(
  { clones }: Folders,
  files: Row[],
  whereaboutsOf: (row: Row) => Whereabouts,
): Promise<Measured> {
  const snapshots = new Map<string, MeasuredFile[]>()
  const missing = new Set<string>()
  for (const [name, rows] of groupBy(files, ({ repo }) => repo)) {
    const where = whereaboutsOf(rows[0])
    const gitDir = findClone(clones, where.repository)
    if (!gitDir) missing.add(`no clone of ${where.repository} in ${clones}`)
    else if (!hasCommit(gitDir, where.commit))
      missing.add(`the clone of ${where.repository} lacks commit ${where.commit}`)
    else snapshots.set(name, await measureSnapshot(gitDir, where, rows))
  }
  return { snapshots, missing: [...missing] }
}

async function measureSnapshot(gitDir: string, where: Whereabouts, rows: Row[]): Promise<MeasuredFile[]> {
  const blobs = readFiles(gitDir, where, new Set(rows.map(({ path }) => path)))
  const measured: MeasuredFile[] = []
  for (const row of rows) {
    const bytes = blobs.get(row.path)
    const text = bytes ? decodeSource(bytes) : null
    const dialect = dialectOf(row.path)
    measured.push({ row, measure: text !== null && dialect ? await measureText(text, dialect) : null })
  }
  return measured
}
