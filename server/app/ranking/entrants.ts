/** The repositories of a comparison, as the index and the vote both see them. */
import { figuresOf, type Figures, type Slopes } from '../../../core/analysis/ranking/axes.ts'
import { buildsOf, type Build } from '../../../core/analysis/ranking/draw.ts'
import type { Entrant } from '../../../core/analysis/ranking/ranking.ts'
import { ratingsOf, UNRATED, type Vote } from '../../../core/analysis/ranking/votes.ts'
import { pointsOf } from '../../../core/analysis/trajectory/samples.ts'
import { trendsOf } from '../../../core/analysis/trajectory/trend.ts'
import { groupBy, recordOf } from '../../../core/model/collections.ts'
import { GRADED_RATIOS } from '../../../core/rulers/references.ts'
import type { Filters } from '../../../core/select/filters.ts'
import { labelsOf } from '../../../core/text/labels.ts'
import type { Db } from '../../../db/database.ts'
import { getScan, type Scan } from '../../../db/scans.ts'
import { readScan, type StoredScan } from '../stored-scan.ts'
import { candidatesIn, readDrawableCode } from './drawable.ts'

interface Profile {
  figures: Figures
  slopes: Slopes
  builds: Build[]
}

export interface ScannedEntrant extends Entrant, Profile {
  scan: Scan
  label: string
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
  const ratings = ratingsOf(log, filters)
  return {
    entrants: groups.map(([{ scan, label }]) => ({
      scan,
      label,
      ...(ratings.get(scan.repo.source) ?? UNRATED),
      ...readScan(db, scan.id, (stored) => storedProfileOf(stored, filters)),
    })),
    repeats: groups.flatMap(([, ...others]) => others.map(({ label }) => label)),
  }
}

// Stored for each choice of filters, since every pair that is drawn reads every entrant's.
const storedProfileOf = (stored: StoredScan, filters: Filters): Profile =>
  stored.derived.get(
    `ranking-profile ${JSON.stringify([filters.folder, filters.language, filters.tests])}`,
    () => profileOf(stored, filters),
  )

function profileOf(stored: StoredScan, filters: Filters): Profile {
  const trends = trendsOf(pointsOf(stored.series(filters)))
  const slopes = recordOf(GRADED_RATIOS, (id) => trends[id].slope)
  return {
    figures: figuresOf(stored.frame(null, filters), stored.reviewItems().clones, slopes, stored.factsOf),
    slopes,
    builds: buildsOf(candidatesIn(readDrawableCode(stored, filters))),
  }
}
