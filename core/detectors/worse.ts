import type { Complexity } from '../model/counts.ts'
import { complexityCrossing } from './complexity-crossing.ts'
import type { Detector } from './detector.ts'
import { courseOf, lifeOf, type Course, type Streak } from './streaks.ts'
import { aboutFunction, complexityAt, isTangledAt, type FunctionReading } from './topics.ts'

/** The lesser of the gains in decisions and in cognitive complexity. Flat defaults and one more case are none. */
const gainOf = (before: Complexity, after: Complexity): number =>
  Math.min(
    after.cc - (after.flat ?? 0) - (before.cc - (before.flat ?? 0)),
    (after.cognitive ?? after.cc) - (before.cognitive ?? before.cc),
  )

export const worse: Detector<Course<Complexity>, 'complexity' | 'worseBy'> = {
  title: 'Tangled function made worse',
  about: 'A function that is tangled already grows markedly in one change.',
  reads: 'change',
  thresholds: {
    ...complexityCrossing.thresholds,
    worseBy: {
      standard: 5,
      least: 1,
      help: 'How many decisions one change may not add to a tangled function',
    },
  },
  detect: (series, { complexity, worseBy }) =>
    series.functionTracks().flatMap((track) => {
      const [before, after] = track.readings
      if (!before || !after || !isTangledAt(before, complexity)) return []
      if (gainOf(complexityAt(before), complexityAt(after)) < worseBy) return []
      const streak: Streak<FunctionReading> = { before, during: [after], after: undefined }
      return {
        ...lifeOf(streak, () => 0),
        ...aboutFunction(track, streak),
        data: courseOf(streak, complexityAt),
      }
    }),
  isRecommended: () => true,
  figures: ({ before, first }) => [before?.cc ?? null, first.cc],
  describe: ({ name, data: { before, latest } }) => ({
    message: `${name} was tangled already, and went from CC ${before?.cc} to ${latest.cc}, and from cognitive complexity ${before?.cognitive} to ${latest.cognitive}.`,
    nextStep: 'Put the new branches in a function of their own, and call it from here.',
  }),
}
