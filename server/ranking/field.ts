/** The repositories of a comparison, as the index and the vote both see them. */
import { groupBy } from '../../core/collections.ts'
import { labelsOf } from '../../core/comparison/labels.ts'
import { figuresOf, type Figures, type Slopes } from '../../core/ranking/axes.ts'
import { namesOf } from '../../core/ranking/blind.ts'
import { buildsOf, isDrawable, type Build, type Candidate } from '../../core/ranking/draw.ts'
import { standingsOf, UNRATED, type Standing, type Vote } from '../../core/ranking/votes.ts'
import { passes, type Filters, type Place } from '../../core/scope/filters.ts'
import { totalSamples } from '../../core/trajectory/samples.ts'
import { filterSnapshot } from '../../core/trajectory/snapshot.ts'
import { trendOf } from '../../core/trajectory/trend.ts'
import type { Db } from '../../db/database.ts'
import { getScan, type Scan } from '../../db/scans.ts'
import { analyse, type Analysis } from '../views/analysis.ts'

interface Profile {
  figures: Figures
  slopes: Slopes
  builds: Build[]
}

export interface Member extends Profile, Standing {
  scan: Scan
  label: string
}

export interface Field {
  members: Member[]
  /** The labels of scans whose repository is there already. */
  repeats: string[]
}

/** The functions of a scan's last sample that can be drawn. */
export interface Stock {
  commit: string
  /** What the repository calls itself. */
  names: string[]
  files: (Place & { blob: string; functions: Omit<Candidate, keyof Place>[] })[]
}

/** Votes belong to a repository, so each enters once, by the first of its scans. */
export function fieldOf(db: Db, scanIds: number[], filters: Filters, log: Vote[]): Field {
  const scans = scanIds.map((id) => getScan(db, id))
  const labels = labelsOf(scans)
  const labelled = scans.map((scan, position) => ({ scan, label: labels[position] ?? '' }))
  const groups = [...groupBy(labelled, ({ scan }) => scan.repo.id).values()]
  const standings = standingsOf(log, filters)
  return {
    members: groups.map(([{ scan, label }]) => ({
      scan,
      label,
      ...(standings.get(scan.repo.source) ?? UNRATED),
      ...analyse(db, scan.id, (analysis) => storedProfileOf(analysis, filters)),
    })),
    repeats: groups.flatMap(([, ...others]) => others.map(({ label }) => label)),
  }
}

export function stockOf(analysis: Analysis, filters: Filters): Stock {
  const stock = analysis.derived.get('ranking-stock', (): Stock => {
    const { repo, facts } = analysis.scan
    const { commit, files } = analysis.stage()
    return {
      commit,
      names: namesOf(repo.name, files, facts.site?.url),
      files: files.map((file) => ({
        path: file.path,
        language: file.language,
        isTest: file.isTest,
        blob: file.blob,
        functions: analysis
          .detailOf(file)
          .functions.filter(isDrawable)
          .map(({ startLine, endLine, size }) => ({ startLine, endLine, size })),
      })),
    }
  })
  return { ...stock, files: stock.files.filter((file) => passes(filters, file)) }
}

export const candidatesIn = ({ files }: Stock): (Candidate & Place & { blob: string })[] =>
  files.flatMap(({ functions, ...file }) => functions.map((each) => ({ ...file, ...each })))

// Stored for each choice of filters, since every pair that is drawn reads every member's.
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
