/** Sudden changes between two samples. They are never open, since there is nothing that would undo them. */
import type { Sample } from '../analysis/trajectory/samples.ts'
import { consecutivePairs, maxBy, median, sumBy } from '../model/collections.ts'
import { sumCounts, type Counts } from '../model/counts.ts'
import type { ScoredFile, Stage } from '../model/files.ts'
import { formatCount, formatPercent, plural } from '../model/format.ts'
import { pairFiles } from '../track/pair-files.ts'
import type { Alert } from './alert.ts'
import type { Thresholds } from './thresholds.ts'

export const cloneJumps = (stages: Stage[], { cloneJumpGrowth, cloneJumpLines }: Thresholds): Alert[] =>
  consecutivePairs(
    stages.map((stage) => ({ ...stage, ...sumCounts(stage.files.map(({ counts }) => counts)) })),
  ).flatMap(([before, after]) => {
    const shareOf = ({ cloneLines, lines }: Counts): number => cloneLines / Math.max(lines, 1)
    const added = after.cloneLines - before.cloneLines
    const isJump =
      added >= Math.max(cloneJumpLines, cloneJumpGrowth * before.cloneLines) &&
      shareOf(after) > shareOf(before)
    const worst = isJump && largestGain(before, after, 'cloneLines')
    if (!worst) return []
    return {
      ...eventIn(worst.file, after.index, added),
      kind: 'clone-jump',
      metric: 'verbosity',
      name: 'clone lines',
      message: `Clone lines went from ${formatCount(before.cloneLines)} to ${formatCount(after.cloneLines)} (${formatPercent(shareOf(before))} to ${formatPercent(shareOf(after))} of the code). ${worst.file.path} gained ${formatCount(worst.gain)}.`,
      nextStep: `Merge the repeated blocks in ${worst.file.path} into one function, with what differs as its parameters.`,
    }
  })

/** The rate counts every commit that a segment brings in, so one large merge is no spike by itself. */
export function locSpikes(
  stages: Stage[],
  samples: Sample[],
  { spikeLines, spikeFactor }: Thresholds,
): Alert[] {
  const segments = consecutivePairs(stages).map(([before, after]) => {
    const within = samples.slice(before.index, after.index)
    const [added, commits] = [
      sumBy(within, ({ deltaLoc }) => deltaLoc ?? 0),
      sumBy(within, (sample) => sample.commits ?? 1),
    ]
    return { before, after, added, commits, rate: added / commits }
  })
  const usualRate = median(segments.map(({ rate }) => Math.abs(rate)))
  return segments.flatMap(({ before, after, added, commits, rate }) => {
    const worst =
      added >= spikeLines && rate >= spikeFactor * usualRate && largestGain(before, after, 'lines')
    if (!worst) return []
    return {
      ...eventIn(worst.file, after.index, added),
      kind: 'loc-spike',
      metric: 'loc',
      name: 'lines',
      message: `${plural(commits, 'commit')} added ${plural(added, 'line')}: ${formatCount(rate)} a commit, where ${formatCount(usualRate)} is usual here. ${worst.file.path} gained ${formatCount(worst.gain)}.`,
      nextStep:
        'Check that this much code was reviewed. If some of it was generated or copied in, exclude it.',
    }
  })
}

const eventIn = (
  { path, language, isTest }: ScoredFile,
  opened: number,
  stake: number,
): Omit<Alert, 'kind' | 'metric' | 'name' | 'message' | 'nextStep'> => ({
  status: 'event',
  place: { path, language, isTest, line: null },
  subjects: { now: [`file ${path}`], before: [] },
  track: null,
  excerpts: [],
  opened,
  worsened: [],
  resolved: null,
  stake,
})

function largestGain(
  earlier: Stage,
  later: Stage,
  count: keyof Counts,
): { file: ScoredFile; gain: number } | undefined {
  const gains = pairFiles(earlier.files, later.files).flatMap(({ before, after: file }) =>
    file ? [{ file, gain: file.counts[count] - (before?.counts[count] ?? 0) }] : [],
  )
  return maxBy(gains, ({ gain }) => gain)
}
