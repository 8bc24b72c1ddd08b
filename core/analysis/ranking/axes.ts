/** The mechanical lens: four figures of a scan, of which less is always cleaner. */
import type { FactsOf } from '../../facts/measure/facts.ts'
import { groupBy, sumBy } from '../../model/collections.ts'
import { ratio } from '../../model/counts.ts'
import type { ScoredFile } from '../../model/files.ts'
import { countCovered } from '../../model/span.ts'
import { denominatorOf } from '../../rulers/metrics/index.ts'
import { unitOf, GRADED_RATIOS, type GradedRatio, type Reference } from '../../rulers/reference.ts'
import type { Frame, Series } from '../../track/series.ts'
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

/** The series has been through the filters, and the frame is its last. */
export function figuresOf(
  { ruler, reference, factsOf }: Series,
  { files, totals, scores }: Frame,
  clones: ReviewItems['clones'],
  slopes: Slopes,
): Figures {
  const lines = denominatorOf('verbosity', totals, ruler.metrics)
  return {
    advice: ratio(totals.adviceLines, lines),
    clones: ratio(clonedLines(files, clones, factsOf), lines),
    erosion: scores.erosion,
    drift: driftOf(slopes, reference),
  }
}

/** The mean of the two slopes, each in units of the distance from its human mean to its agent mean, as in the grade. */
export function driftOf(slopes: Slopes, reference: Reference): number | null {
  if (GRADED_RATIOS.some((name) => slopes[name] === null)) return null
  const scaled = (name: GradedRatio): number => (slopes[name] ?? 0) / unitOf(name, reference)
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
