import { consecutivePairs } from '../model/collections.ts'
import type { Totals } from '../model/counts.ts'
import { formatCount, formatPercent } from '../model/format.ts'
import type { Detector } from './detector.ts'
import { eventBetween } from './topics.ts'

type Cloned = Pick<Totals, 'cloneLines' | 'lines'>

const shareOf = ({ cloneLines, lines }: Cloned): number => cloneLines / Math.max(lines, 1)

export const cloneJump: Detector<
  { before: Cloned; after: Cloned; gain: number },
  'cloneJumpGrowth' | 'cloneJumpLines'
> = {
  title: 'Clone jump',
  about: 'Clone lines grow suddenly, and faster than the code.',
  reads: 'code totals',
  blames: { numerator: 'cloneLines', unit: 'clone lines' },
  thresholds: {
    cloneJumpGrowth: {
      standard: 0.25,
      help: 'How much clone lines must grow between two samples, as a share',
    },
    cloneJumpLines: {
      standard: 30,
      least: 1,
      help: 'How many clone lines must be added between two samples',
    },
  },
  detect: (series, { cloneJumpGrowth, cloneJumpLines }) =>
    consecutivePairs(series.frames).flatMap((frames) => {
      const [{ totals: before }, { totals: after }] = frames
      const stake = after.cloneLines - before.cloneLines
      const isJump =
        stake >= Math.max(cloneJumpLines, cloneJumpGrowth * before.cloneLines) &&
        shareOf(after) > shareOf(before)
      const event = { metric: 'verbosity', name: 'clone lines', stake, data: { before, after } } as const
      return isJump ? eventBetween(series, frames, 'cloneLines', event) : []
    }),
  figures: ({ before, after }) => [before.cloneLines, after.cloneLines],
  describe: ({ place, data: { before, after, gain } }) => ({
    message: `Clone lines went from ${formatCount(before.cloneLines)} to ${formatCount(after.cloneLines)} (${formatPercent(shareOf(before))} to ${formatPercent(shareOf(after))} of the code). ${place?.path} gained ${formatCount(gain)}.`,
    nextStep: `Merge the repeated blocks in ${place?.path} into one function, with what differs as its parameters.`,
  }),
}
