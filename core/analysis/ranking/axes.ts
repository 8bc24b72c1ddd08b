/** The mechanical lens: four figures of a scan, of which less is always cleaner. */
import type { FactsOf } from '../../facts/measure/facts.ts'
import { groupBy, sumBy } from '../../model/collections.ts'
import { ratio } from '../../model/counts.ts'
import type { ScoredFile } from '../../model/files.ts'
import { countCovered } from '../../model/span.ts'
import { paper } from '../../rulers/paper.ts'
import { gapOf, GRADED_RATIOS, type GradedRatio } from '../../rulers/ruler.ts'
import type { Frame } from '../../track/series.ts'
import type { ReviewItems } from '../changes/review-queue.ts'

export const AXES = ['advice', 'clones', 'erosion', 'drift'] as const
export type Axis = (typeof AXES)[number]

export const AXIS_NAMES: Record<Axis, string> = {
  advice: 'Advice',
  clones: 'Clones',
  erosion: 'Erosion',
  drift: 'Drift',
}

export type Slopes = Record<GradedRatio, number | null>
export type Figures = Record<Axis, number | null>

/** The frame is the last, after the filters. */
export function figuresOf(
  { files, totals, scores }: Frame,
  clones: ReviewItems['clones'],
  slopes: Slopes,
  factsOf: FactsOf,
): Figures {
  return {
    advice: ratio(totals.adviceLines, totals.lines),
    clones: ratio(clonedLines(files, clones, factsOf), totals.lines),
    erosion: scores.erosion,
    drift: driftOf(slopes),
  }
}

/** The mean of the two slopes, each in units of the distance from its human mean to its agent mean, as in the grade. */
export function driftOf(slopes: Slopes): number | null {
  if (GRADED_RATIOS.some((name) => slopes[name] === null)) return null
  const scaled = (name: GradedRatio): number => (slopes[name] ?? 0) / gapOf(name, paper.reference)
  return sumBy(GRADED_RATIOS, scaled) / GRADED_RATIOS.length
}

/** A code line counts once, whether its copy is in the same file, in another, or both. */
function clonedLines(files: ScoredFile[], clones: ReviewItems['clones'], factsOf: FactsOf): number {
  const copiesByPath = groupBy(
    clones.flatMap(({ copies }) => copies),
    ({ path }) => path,
  )
  return sumBy(files, (file) => {
    const copies = copiesByPath.get(file.path)
    return copies ? countCovered(factsOf(file).codeRuns, copies) : 0
  })
}
