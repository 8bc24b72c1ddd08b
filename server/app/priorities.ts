import { stepsFor, type Code } from '../../core/analysis/priorities/priority.ts'
import { rankPriorities, type Ranked } from '../../core/analysis/priorities/ranking.ts'
import { splitLines } from '../../core/facts/syntax/text.ts'
import { remembered } from '../../core/model/collections.ts'
import type { ScoredFile } from '../../core/model/files.ts'
import { passes, type Filters } from '../../core/select/filters.ts'
import { showPriority, type ShownPriority } from '../../core/text/priorities.ts'
import { readSource } from '../../db/measures.ts'
import { refusalsOf, rulersOf, type StoredScan } from './stored-scan.ts'

/** Copies belong to every folder that holds one of them. */
export function rankedIn(stored: StoredScan, filters: Filters): Ranked[] {
  if (!rulersOf(stored.scan).includes('review')) return []
  const candidates = stored
    .code()
    .candidates()
    .filter((candidate) => candidate.places.some(({ path }) => passes(filters, { ...candidate, path })))
  return rankPriorities(candidates, stored.part('activity'), refusalsOf(stored.db, stored.scan))
}

/** A scan from before the review ruler has none. */
export function prioritiesOf(stored: StoredScan, filters: Filters): ShownPriority[] {
  const causes = stored.part('causes')
  const code = codeOf(stored)
  return rankedIn(stored, filters).map((ranked, position) => {
    const steps = stored.derived.get(`steps ${ranked.id}`, () => stepsFor(ranked, code))
    return showPriority({ ...ranked, ...steps, rank: position + 1, cause: causes?.[ranked.id] ?? null })
  })
}

/** That of the last sample. */
function codeOf(stored: StoredScan): Code {
  const lines = new Map<string, string[]>()
  const fileAt = (path: string): ScoredFile =>
    stored
      .code()
      .frame()
      .files.find((file) => file.path === path) as ScoredFile
  return {
    fileAt,
    blobFactsOf: stored.blobFactsOf,
    linesOf: (path) => remembered(lines, path, () => splitLines(readSource(stored.db, fileAt(path).blob))),
  }
}
