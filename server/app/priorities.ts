import { isInView } from '../../core/analysis/priorities/candidates.ts'
import { codeOf, stepsFor } from '../../core/analysis/priorities/priority.ts'
import { rankPriorities, type Ranked } from '../../core/analysis/priorities/ranking.ts'
import { type Filters } from '../../core/select/filters.ts'
import { showPriority, type ShownPriority } from '../../core/text/priorities.ts'
import { linesReader } from '../../db/measures.ts'
import { refusalsOf, rulersOf, type StoredScan } from './stored-scan.ts'

export function rankedIn(stored: StoredScan, filters: Filters): Ranked[] {
  if (!rulersOf(stored.scan).includes('review')) return []
  const candidates = stored
    .code()
    .candidates()
    .filter((candidate) => isInView(candidate, filters))
  return rankPriorities(candidates, stored.part('activity'), refusalsOf(stored.db, stored.scan))
}

/** A scan from before the review ruler has none. */
export function prioritiesOf(stored: StoredScan, filters: Filters): ShownPriority[] {
  const causes = stored.part('causes')
  const linesOf = linesReader(stored.db)
  return rankedIn(stored, filters).map((ranked, position) => {
    const steps = stored.derived.get(`steps ${ranked.id}`, () =>
      stepsFor(ranked, codeOf(stored.code().frame(), { blobFactsOf: stored.blobFactsOf, linesOf })),
    )
    return showPriority({ ...ranked, ...steps, rank: position + 1, cause: causes?.[ranked.id] ?? null })
  })
}
