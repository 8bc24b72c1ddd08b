/** The mechanical lens: four figures of a scan, of which less is always cleaner. */
import { groupBy, sumBy } from '../../model/collections.ts'
import { erosionOf, ratio, sumCounts } from '../../model/counts.ts'
import type { FactsOf, ScoredFile } from '../../model/files.ts'
import { countCovered } from '../../model/span.ts'
import { gapOf, RATIOS, type Ratio } from '../../rulers/references.ts'
import type { Findings } from '../changes/review-queue.ts'

export const AXES = ['advice', 'clones', 'erosion', 'drift'] as const
export type Axis = (typeof AXES)[number]

export const AXIS_NAMES: Record<Axis, string> = {
  advice: 'Advice',
  clones: 'Clones',
  erosion: 'Erosion',
  drift: 'Drift',
}

export type Slopes = Record<Ratio, number | null>
export type Figures = Record<Axis, number | null>

/** `files` are the last sample's, after the filters. */
export function figuresOf(
  files: ScoredFile[],
  clones: Findings['clones'],
  slopes: Slopes,
  factsOf: FactsOf,
): Figures {
  const counts = sumCounts(files.map((file) => file.counts))
  return {
    advice: ratio(counts.adviceLines, counts.lines),
    clones: ratio(clonedLines(files, clones, factsOf), counts.lines),
    erosion: erosionOf(counts),
    drift: driftOf(slopes),
  }
}

/** The mean of the two slopes, each in units of the distance from its human mean to its agent mean, as in the grade. */
export function driftOf(slopes: Slopes): number | null {
  if (RATIOS.some((name) => slopes[name] === null)) return null
  const scaled = (name: Ratio): number => (slopes[name] ?? 0) / gapOf(name)
  return sumBy(RATIOS, scaled) / RATIOS.length
}

/** A code line counts once, whether its copy is in the same file, in another, or both. */
function clonedLines(files: ScoredFile[], clones: Findings['clones'], factsOf: FactsOf): number {
  const copiesByPath = groupBy(
    clones.flatMap(({ copies }) => copies),
    ({ path }) => path,
  )
  return sumBy(files, (file) => {
    const copies = copiesByPath.get(file.path)
    return copies ? countCovered(linesOfRuns(factsOf(file).codeRuns), copies) : 0
  })
}

const linesOfRuns = (runs: [number, number][]): Set<number> =>
  new Set(
    runs.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, step) => first + step)),
  )
