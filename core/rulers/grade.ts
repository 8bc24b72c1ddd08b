import type { Scores } from './metrics/index.ts'
import { gapOf, type GradedRatio, type Reference } from './reference.ts'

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

export function gradeOf(
  { verbosity, erosion }: Pick<Scores, GradedRatio>,
  reference: Reference,
): Grade | null {
  if (verbosity === null || erosion === null) return null
  const positionOf = (ratio: GradedRatio, value: number): number =>
    Math.min(Math.max((value - reference.bands[ratio].human.mean) / gapOf(ratio, reference), 0), MAX_POSITION)
  const positions = { verbosity: positionOf('verbosity', verbosity), erosion: positionOf('erosion', erosion) }
  const score = (positions.verbosity + positions.erosion) / 2
  const worse = positions.verbosity > positions.erosion ? 'verbosity' : 'erosion'
  return {
    letter: GRADE_STEPS.find(([, under]) => score < under)?.[0] ?? 'F',
    score,
    pulledBy: score === 0 ? null : worse,
  }
}
