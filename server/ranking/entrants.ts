/** The repositories of a comparison, as the index and the vote both see them. */
import { groupBy } from '../../core/collections.ts'
import { labelsOf } from '../../core/comparison/labels.ts'
import { figuresOf, type Figures, type Slopes } from '../../core/ranking/axes.ts'
import { buildsOf, type Build } from '../../core/ranking/draw.ts'
import type { Entrant } from '../../core/ranking/ranking.ts'
import { ratingsOf, UNRATED, type Vote } from '../../core/ranking/votes.ts'
import type { Filters } from '../../core/scope/filters.ts'
import { totalSamples } from '../../core/trajectory/samples.ts'
import { filterSnapshot } from '../../core/trajectory/snapshot.ts'
import { trendOf } from '../../core/trajectory/trend.ts'
import type { Db } from '../../db/database.ts'
import { getScan, type Scan } from '../../db/scans.ts'
import { analyse, type Analysis } from '../views/analysis.ts'
import { candidatesIn, stockOf } from './stock.ts'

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
export function entrantsOf(db: Db, scanIds: number[], filters: Filters, log: Vote[]): Entrants {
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
      ...analyse(db, scan.id, (analysis) => storedProfileOf(analysis, filters)),
    })),
    repeats: groups.flatMap(([, ...others]) => others.map(({ label }) => label)),
  }
}

// Stored for each choice of filters, since every pair that is drawn reads every entrant's.
const storedProfileOf = (analysis: Analysis, filters: Filters): Profile =>
  analysis.derived.get(
    `ranking-profile ${JSON.stringify([filters.folder, filters.language, filters.tests])}`,
    () => profileOf(analysis, filters),
  )

function profileOf(analysis: Analysis, filters: Filters): Profile {
  const snapshots = analysis.snapshots.map((snapshot) => filterSnapshot(snapshot, filters))
  const samples = totalSamples(snapshots)
  const slopes = {
    verbosity: trendOf(samples, 'verbosity').slope,
    erosion: trendOf(samples, 'erosion').slope,
  }
  const { clones } = analysis.findings(analysis.stage())
  return {
    figures: figuresOf(snapshots.at(-1)?.files ?? [], clones, slopes, analysis.detailOf),
    slopes,
    builds: buildsOf(candidatesIn(stockOf(analysis, filters))),
  }
}
