import type { Slopes } from '../../../core/analysis/ranking/axes.ts'
import { canMeet } from '../../../core/analysis/ranking/draw.ts'
import { rank, type Entrant, type Scored } from '../../../core/analysis/ranking/ranking.ts'
import { votesToGo } from '../../../core/analysis/ranking/votes.ts'
import type { Filters } from '../../../core/select/filters.ts'
import type { Db } from '../../../db/database.ts'
import { listVotes } from '../../../db/votes.ts'
import { readEntrants } from './entrants.ts'

export interface RankingRow extends Entrant, Scored {
  /** The scan's. */
  id: number
  source: string
  label: string
  slopes: Slopes
  /** False when no other repository has a function to set against one of its own. */
  canBeDrawn: boolean
}

export interface RankingView {
  rows: RankingRow[]
  isBlended: boolean
  votesToGo: number
  /** The labels of repositories with no code under the filters. */
  unscored: string[]
  /** The labels of further scans of a repository. */
  repeats: string[]
  /** Entries in the whole log, counted or not. */
  logged: number
}

export function readRanking(db: Db, scanIds: number[], filters: Filters): RankingView {
  const log = listVotes(db)
  const { entrants, repeats } = readEntrants(db, scanIds, filters, log)
  const { rows, unscored, isBlended } = rank(
    entrants.map((entrant) => {
      const { scan, label, figures, slopes, rating, votes } = entrant
      const canBeDrawn = entrants.some((other) => canMeet(entrant, other))
      return { id: scan.id, source: scan.repo.source, label, figures, slopes, rating, votes, canBeDrawn }
    }),
  )
  return {
    rows,
    isBlended,
    votesToGo: votesToGo(rows),
    unscored: unscored.map(({ label }) => label),
    repeats,
    logged: log.length,
  }
}
