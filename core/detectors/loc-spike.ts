import { consecutivePairs, median } from '../model/collections.ts'
import { formatCount, plural } from '../model/format.ts'
import type { Detector } from './detector.ts'
import { eventBetween } from './topics.ts'

export const locSpike: Detector<
  { commits: number; usualRate: number; gain: number; sizes: [number, number] },
  'spikeLines' | 'spikeFactor'
> = {
  title: 'Size spike',
  about:
    'Commits add far more lines than is usual here. Each merged commit counts, so one large merge is no spike by itself.',
  reads: 'totals',
  needsHistory: true,
  thresholds: {
    spikeLines: { standard: 500, least: 1, help: 'How many lines a size spike must add' },
    spikeFactor: {
      standard: 5,
      help: "How many times the repository's median lines per commit a spike must add",
    },
  },
  detect(series, { spikeLines, spikeFactor }) {
    const segments = consecutivePairs(series.frames).map((frames) => ({
      frames,
      stake: frames[1].totals.size - frames[0].totals.size,
      commits: frames[1].commits ?? 1,
    }))
    const usualRate = median(segments.map(({ stake, commits }) => Math.abs(stake / commits)))
    return segments.flatMap(({ frames, stake, commits }) => {
      const isSpike = stake >= spikeLines && stake / commits >= spikeFactor * usualRate
      const sizes: [number, number] = [frames[0].totals.size, frames[1].totals.size]
      const event = { metric: 'loc', name: 'lines', stake, data: { commits, usualRate, sizes } } as const
      return isSpike ? eventBetween(series, frames, 'lines', event) : []
    })
  },
  figures: ({ sizes }) => sizes,
  describe: ({ place, stake, data: { commits, usualRate, gain } }) => ({
    message: `${plural(commits, 'commit')} added ${plural(stake, 'line')}: ${formatCount(stake / commits)} a commit, where ${formatCount(usualRate)} is usual here. ${place?.path} gained ${formatCount(gain)}.`,
    nextStep: 'Check that this much code was reviewed. If some of it was generated or copied in, exclude it.',
  }),
}
