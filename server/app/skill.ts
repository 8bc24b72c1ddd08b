import { splitLines } from '../../core/facts/syntax/text.ts'
import { remembered } from '../../core/model/collections.ts'
import type { Filters } from '../../core/select/filters.ts'
import { skillOf, type ReviewedRepo } from '../../core/text/skill.ts'
import type { Db } from '../../db/database.ts'
import { readSource } from '../../db/measures.ts'
import { queueOf } from './evidence.ts'
import { describeRule } from './rules.ts'
import { readScan, type ScanSelection } from './read-scan.ts'
import type { StoredScan } from './stored-scan.ts'

/** The SKILL.md for some stored scans. The command and the dashboard's button both give this. */
export function readSkill(db: Db, { scanIds, filters }: ScanSelection): string {
  const repos = scanIds.map((id) => readScan(db, id, (stored) => reviewedRepoOf(stored, filters)))
  return skillOf(repos, describeRule)
}

function reviewedRepoOf(stored: StoredScan, filters: Filters): ReviewedRepo {
  const { db, scan } = stored
  const { commit, files } = stored.code(filters).frame()
  const blobs = new Map(files.map(({ path, blob }) => [path, blob]))
  const lines = new Map<string, string[]>()
  return {
    name: scan.repo.name,
    commit,
    queue: queueOf(stored, filters),
    linesOf: (path) => remembered(lines, path, () => splitLines(readSource(db, blobs.get(path) ?? ''))),
  }
}
