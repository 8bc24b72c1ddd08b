/** Alerts on totals. They are worked out anew for each set of filters. */
import { consecutivePairs, maxBy } from '../collections.ts'
import { formatCount, formatPercent, formatRatio } from '../format.ts'
import { sumCounts, type Counts } from '../measure/scores.ts'
import { raisesAlerts, type Filters } from '../scope/filters.ts'
import { bandOf, METRIC_NAMES, RATIOS, type Ratio } from '../trajectory/references.ts'
import type { Sample } from '../trajectory/samples.ts'
import type { ScoredFile, Snapshot } from '../trajectory/snapshot.ts'
import type { Alert } from './alert.ts'
import { stagesOf } from './code-alerts.ts'
import { episodesOf, latestOf, lifeOf, type Episode } from './episodes.ts'
import type { Stage } from './function-tracks.ts'
import { pairFiles } from './pair-files.ts'
import type { Thresholds } from './thresholds.ts'

interface RatioReading {
  index: number
  value: number
  /** The ratio's denominator, which turns a difference back into lines or mass. */
  weight: number
}

const NEXT_STEPS: Record<Ratio, string> = {
  verbosity:
    'Merge the largest clones first, then follow the advice in the files that gained the most flagged lines.',
  erosion: 'Split the heaviest functions above CC 10 first: a few of them hold most of the mass.',
}

export function metricAlerts(
  samples: Sample[],
  snapshots: Snapshot[],
  thresholds: Thresholds,
  filters: Filters,
): Alert[] {
  const stages = stagesOf(snapshots).map(({ index, files }) => ({
    index,
    files: files.filter((file) => raisesAlerts(filters, file)),
  }))
  return [
    ...RATIOS.flatMap((ratio) => bandCrossings(ratio, readingsOf(samples, ratio))),
    ...consecutivePairs(stages).flatMap(([before, after]) => cloneJump(before, after, thresholds) ?? []),
  ]
}

const readingsOf = (samples: Sample[], ratio: Ratio): RatioReading[] =>
  samples.flatMap(({ index, isComparable, lines, totalMass, [ratio]: value }) =>
    value === null || !isComparable
      ? []
      : [{ index, value, weight: ratio === 'verbosity' ? lines : totalMass }],
  )

function bandCrossings(ratio: Ratio, readings: RatioReading[]): Alert[] {
  const top = bandOf(ratio, 'human').high
  const agentMean = bandOf(ratio, 'agent').mean
  return episodesOf(readings, ({ value }) => value > top).map((episode) => {
    const { before, during } = episode
    const latest = latestOf(episode)
    const passing = during.some(({ value }) => value > agentMean)
      ? ` It passed the agent mean of ${formatRatio(agentMean)}.`
      : ''
    const figures = `${formatRatio(before.value, 3)} to ${formatRatio(during[0].value, 3)}`
    return {
      kind: 'band-crossing',
      ...lifeOf(episode, ({ value }) => Number(value > agentMean)),
      metric: ratio,
      place: null,
      name: ratio,
      stake: (latest.value - top) * latest.weight,
      message: `${METRIC_NAMES[ratio]} went from ${figures}, above the human band, which ends at ${formatRatio(top)}.${passing}${ending(episode)}`,
      nextStep: NEXT_STEPS[ratio],
    }
  })
}

function ending(episode: Episode<RatioReading>): string {
  if (episode.after) return ` It then came back to ${formatRatio(episode.after.value, 3)}.`
  return episode.during.length > 1 ? ` It is now ${formatRatio(latestOf(episode).value, 3)}.` : ''
}

function cloneJump(
  earlier: Stage,
  later: Stage,
  { cloneJumpGrowth, cloneJumpLines }: Thresholds,
): Alert | undefined {
  const totalOf = ({ files }: Stage): Counts => sumCounts(files.map(({ counts }) => counts))
  const shareOf = ({ cloneLines, lines }: Counts): number => cloneLines / Math.max(lines, 1)
  const [before, after] = [totalOf(earlier), totalOf(later)]
  const added = after.cloneLines - before.cloneLines
  if (
    added < cloneJumpLines ||
    added < cloneJumpGrowth * before.cloneLines ||
    shareOf(after) <= shareOf(before)
  )
    return undefined
  const worst = largestGain(earlier.files, later.files, 'cloneLines')
  if (!worst) return undefined
  const { path, language, isTest } = worst.file
  return {
    kind: 'clone-jump',
    status: 'event',
    metric: 'verbosity',
    place: { path, language, isTest, line: null },
    name: 'clone lines',
    opened: later.index,
    worsened: [],
    resolved: null,
    stake: added,
    message: `Clone lines went from ${formatCount(before.cloneLines)} to ${formatCount(after.cloneLines)} (${formatPercent(shareOf(before))} to ${formatPercent(shareOf(after))} of the code). ${path} gained ${formatCount(worst.gain)}.`,
    nextStep: `Merge the repeated blocks in ${path} into one function, with what differs as its parameters.`,
  }
}

function largestGain(
  before: ScoredFile[],
  after: ScoredFile[],
  count: keyof Counts,
): { file: ScoredFile; gain: number } | undefined {
  const gains = pairFiles(before, after).flatMap(({ before: old, after: file }) =>
    file ? [{ file, gain: file.counts[count] - (old?.counts[count] ?? 0) }] : [],
  )
  return maxBy(gains, ({ gain }) => gain)
}
