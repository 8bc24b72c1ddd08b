import { reviewQueueOf } from '../../core/changes/review-queue.ts'
import { remembered } from '../../core/collections.ts'
import type { Filters } from '../../core/scope/filters.ts'
import { skillOf, type ReviewedRepo } from '../../core/skill/skill.ts'
import { splitLines } from '../../core/syntax/text.ts'
import type { Db } from '../../db/database.ts'
import { sourceOf } from '../../db/measures.ts'
import { analyse, type Analysis } from '../views/analysis.ts'
import { describeRule } from '../views/rules.ts'

/** The SKILL.md for some stored scans. The command and the dashboard's button both give this. */
export function skillFor(db: Db, scanIds: number[], filters: Filters): string {
  const repos = scanIds.map((id) => analyse(db, id, (analysis) => reviewedRepoOf(analysis, filters)))
  return skillOf(repos, describeRule)
}

function reviewedRepoOf(analysis: Analysis, filters: Filters): ReviewedRepo {
  const { db, scan } = analysis
  const stage = analysis.stage()
  const blobs = new Map(stage.files.map(({ path, blob }) => [path, blob]))
  const lines = new Map<string, string[]>()
  return {
    name: scan.repo.name,
    commit: stage.commit,
    queue: reviewQueueOf(stage, analysis.histories(), analysis.findings(stage), filters),
    linesOf: (path) => remembered(lines, path, () => splitLines(sourceOf(db, blobs.get(path) ?? ''))),
  }
}
