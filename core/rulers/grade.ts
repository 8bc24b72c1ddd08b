import { maxBy, sumBy } from '../model/collections.ts'
import type { Scores } from './metrics/index.ts'
import { gapOf, GRADED_RATIOS, type GradedRatio, type Reference } from './reference.ts'

export type Letter = 'A' | 'B' | 'C' | 'D' | 'F'

export interface Grade {
  letter: Letter
  /** 0 is at or under the human means, and 1 is at the agent means. */
  score: number
  /** The metric that lies further toward its agent mean. Null when neither is above its human mean. */
  pulledBy: GradedRatio | null
}

/** Each letter with the score that it stays under. The scale is slopify's, not the paper's. */
export const GRADE_STEPS: [Letter, number][] = [
  ['A', 0.2],
  ['B', 0.45],
  ['C', 0.75],
  ['D', 1],
]
const MAX_POSITION = 1.25

/** It rests on the ratios whose means carry a scale. Null if neither does. */
export function gradeOf(
  { verbosity, erosion }: Pick<Scores, GradedRatio>,
  reference: Reference,
): Grade | null {
  if (verbosity === null || erosion === null) return null
  const values = { verbosity, erosion }
  // Erosion comes first, so that it is named when the two are level.
  const positions = GRADED_RATIOS.toReversed().flatMap((ratio) => {
    const gap = gapOf(ratio, reference)
    if (gap === null) return []
    const position = (values[ratio] - reference.bands[ratio].human.mean) / gap
    return { ratio, position: Math.min(Math.max(position, 0), MAX_POSITION) }
  })
  const worse = maxBy(positions, ({ position }) => position)
  if (!worse) return null
  const score = sumBy(positions, ({ position }) => position) / positions.length
  return {
    letter: GRADE_STEPS.find(([, under]) => score < under)?.[0] ?? 'F',
    score,
    pulledBy: score === 0 ? null : worse.ratio,
  }
}
