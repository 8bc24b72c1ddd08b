import { formatRatio } from '../model/format.ts'
import { RATIO_IDS } from '../rulers/metrics/index.ts'
import { bandsOf } from '../rulers/reference.ts'
import type { Detector } from './detector.ts'
import { lifeOf, streaksOf } from './streaks.ts'
import {
  aboutRatio,
  describeRatio,
  ratioCourseOf,
  readingsOf,
  type RatioCourse,
  type RatioReading,
} from './topics.ts'

export const bandCrossing: Detector<RatioCourse & { top: number; passedMean: number | null }> = {
  title: 'Left the human band',
  about: 'A ratio leaves the human band upward. It worsens on passing the agent mean.',
  reads: 'totals',
  thresholds: {},
  detect: (series) =>
    RATIO_IDS.flatMap((id) => {
      const bands = bandsOf(id, series.reference)
      if (!bands) return []
      const top = bands.human.high
      const isPastAgents = ({ value }: RatioReading): boolean => value > bands.agent.mean
      return streaksOf(readingsOf(series, id), ({ value }) => value > top).map((streak) => ({
        ...lifeOf(streak, (reading) => Number(isPastAgents(reading))),
        ...aboutRatio(series.ruler, id, streak, top),
        data: {
          ...ratioCourseOf(series.ruler, id, streak),
          top,
          passedMean: streak.during.some(isPastAgents) ? bands.agent.mean : null,
        },
      }))
    }),
  figures: ({ before, first }) => [before, first],
  describe(episode) {
    const { before, first, top, passedMean } = episode.data
    const passing = passedMean === null ? '' : ` It passed the agent mean of ${formatRatio(passedMean)}.`
    return {
      ...describeRatio(
        episode,
        `went from ${formatRatio(before, 3)} to ${formatRatio(first, 3)}, above the human band, which ends at ${formatRatio(top)}.${passing}`,
      ),
      whenWorse: `The ${episode.name} was above the human band already.${passing}`,
      whenResolved: `The ${episode.name} is no longer above the human band.`,
    }
  },
}
