/** The repositories of a comparison, as the index and the vote both see them, and their ranking. */
import { figuresOf, type Figures, type Slopes } from '../../../core/analysis/ranking/axes.ts'
import { buildsOf, canMeet, type Build } from '../../../core/analysis/ranking/draw.ts'
import { rank, type Entrant, type Scored } from '../../../core/analysis/ranking/ranking.ts'
import { ratingsOf, UNRATED, votesToGo, type Vote } from '../../../core/analysis/ranking/votes.ts'
import { pointsOf } from '../../../core/analysis/trajectory/samples.ts'
import { trendsOf } from '../../../core/analysis/trajectory/trend.ts'
import { groupBy, recordOf } from '../../../core/model/collections.ts'
import { GRADED_RATIOS } from '../../../core/rulers/reference.ts'
import type { Filters } from '../../../core/select/filters.ts'
import type { RulerId } from '../../../core/select/settings.ts'
import { labelsOf } from '../../../core/text/comparison.ts'
import type { Db } from '../../../db/database.ts'
import { getScan, type Scan } from '../../../db/scans.ts'
import { listVotes } from '../../../db/votes.ts'
import { readScan, reviewIfAllHaveIt, type ScanSelection } from '../read-scan.ts'
import type { StoredScan } from '../stored-scan.ts'
import { candidatesIn, readDrawableCode } from './drawable.ts'

interface Profile {
  figures: Figures
  slopes: Slopes
  builds: Build[]
}

export interface ScannedEntrant extends Entrant, Profile {
  scan: Scan
  label: string
  ruler: RulerId
}

interface Entrants {
  entrants: ScannedEntrant[]
  /** The labels of scans whose repository is there already. */
  repeats: string[]
}

/** Votes belong to a repository, so each enters once, by the first of its scans. */
export function readEntrants(db: Db, scanIds: number[], filters: Filters, log: Vote[]): Entrants {
  const scans = scanIds.map((id) => getScan(db, id))
  const labels = labelsOf(scans)
  const labelled = scans.map((scan, position) => ({ scan, label: labels[position] ?? '' }))
  const groups = [...groupBy(labelled, ({ scan }) => scan.repo.id).values()]
  const ruler = reviewIfAllHaveIt(db, scanIds)
  const ratings = ratingsOf(log, filters)
  return {
    entrants: groups.map(([{ scan, label }]) => ({
      scan,
      label,
      ruler,
      ...(ratings.get(scan.repo.source) ?? UNRATED),
      ...readScan(db, scan.id, (stored) => storedProfileOf(stored, filters), ruler),
    })),
    repeats: groups.flatMap(([, ...others]) => others.map(({ label }) => label)),
  }
}

// Stored for each choice of filters, since every pair that is drawn reads every entrant's.
const storedProfileOf = (stored: StoredScan, filters: Filters): Profile =>
  stored.kept(`ranking-profile ${JSON.stringify([filters.folder, filters.language, filters.tests])}`, () =>
    profileOf(stored, filters),
  )

function profileOf(stored: StoredScan, filters: Filters): Profile {
  const series = stored.series(filters)
  const trends = trendsOf(pointsOf(series))
  const slopes = recordOf(GRADED_RATIOS, (id) => trends[id].slope)
  return {
    figures: figuresOf(series, stored.frame(null, filters), stored.reviewItems().clones, slopes),
    slopes,
    builds: buildsOf(candidatesIn(readDrawableCode(stored, filters))),
  }
}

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
  /** The paper's only while a scan from before the review ruler is among them. */
  ruler: RulerId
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

export function readRanking(db: Db, { scanIds, filters }: ScanSelection): RankingView {
  const log = listVotes(db)
  const { entrants, repeats } = readEntrants(db, scanIds, filters, log)
  const { rows, unscored, isBlended } = rank(
    entrants.map((entrant) => {
      const { scan, label, figures, slopes, rating, votes } = entrant
      const canBeDrawn = entrants.some((other) => canMeet(entrant, other))
      return { id: scan.id, source: scan.repo.source, label, figures, slopes, rating, votes, canBeDrawn }
    }),
  )
  const labels = unscored.map(({ label }) => label)
  return {
    ruler: reviewIfAllHaveIt(db, scanIds),
    rows,
    isBlended,
    votesToGo: votesToGo(rows),
    unscored: labels,
    repeats,
    logged: log.length,
  }
}
