import { helpersIn } from '../../core/analysis/changes/helpers.ts'
import { splitLines } from '../../core/facts/syntax/text.ts'
import { groupBy, remembered } from '../../core/model/collections.ts'
import { raisesAlerts, type Filters } from '../../core/select/filters.ts'
import { skillOf, type ReviewedRepo } from '../../core/text/skill.ts'
import type { Db } from '../../db/database.ts'
import { readSource } from '../../db/measures.ts'
import { getScan } from '../../db/scans.ts'
import { queueOf } from './evidence.ts'
import { readScan, type ScanSelection } from './read-scan.ts'
import { describeRule } from './rules.ts'
import type { StoredScan } from './stored-scan.ts'

/** The SKILL.md for some stored scans. The command and the dashboard's button both give this. */
export function readSkill(db: Db, { scanIds, filters }: ScanSelection): string {
  // Two branches or ranges of one repository would say everything twice.
  const onePerRepo = Array.from(
    groupBy(scanIds, (id) => getScan(db, id).repo.id).values(),
    ([first]) => first,
  )
  const repos = onePerRepo.map((id) => readScan(db, id, (stored) => reviewedRepoOf(stored, filters)))
  return skillOf(repos, describeRule)
}

function reviewedRepoOf(stored: StoredScan, filters: Filters): ReviewedRepo {
  const { db, scan } = stored
  const { commit, files } = stored.code(filters).frame()
  const blobs = new Map(files.map(({ path, blob }) => [path, blob]))
  const lines = new Map<string, string[]>()
  const linesOf = (path: string): string[] =>
    remembered(lines, path, () => splitLines(readSource(db, blobs.get(path) ?? '')))
  const shown = files.filter((file) => raisesAlerts(filters, file))
  return {
    name: scan.repo.name,
    commit,
    queue: queueOf(stored, filters),
    helpers: helpersIn(shown, stored.code(filters).factsOf, ({ path }) => linesOf(path)),
    linesOf,
  }
}
