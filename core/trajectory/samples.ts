import { groupBy, sumBy } from '../collections.ts'
import { erosionOf, sumCounts, verbosityOf, type Counts } from '../measure/scores.ts'
import { isOverLimit, type SkipReason } from '../scope/skip-reasons.ts'
import { gradeOf, type Grade } from './grade.ts'
import type { Metric } from './references.ts'
import { steadyTimes } from './sampling.ts'
import type { SampleCommit, SkippedFile, Snapshot } from './snapshot.ts'

export interface Tally {
  files: number
  lines: number
}

/** One commit's totals. */
export interface Sample extends SampleCommit, Counts {
  /** Counts from 1. */
  index: number
  /** From 0 at the first sample to 1 at the last. */
  progress: number
  /** The place on a date axis, which never runs backwards. */
  axisMs: number
  files: number
  verbosity: number | null
  erosion: number | null
  /** `lines`, plus those of files past a limit, so that a file outgrowing it does not read as deleted. */
  size: number
  deltaLoc: number | null
  grade: Grade | null
  /** A series of its own beside verbosity, not a part of it. */
  crossFileCloneLines: number
  partlyParsed: Tally
  skipped: (Tally & { reason: SkipReason })[]
  /** A file that should have been scored was past a limit. */
  isPartial: boolean
  /** False while a file that other samples scored is past a limit. Trends and alerts pass over such samples. */
  isComparable: boolean
}

export const valueOf = (
  sample: Pick<Sample, 'verbosity' | 'erosion' | 'size'>,
  metric: Metric,
): number | null => (metric === 'loc' ? sample.size : sample[metric])

/** `crossFileLines` has, for each snapshot, the lines of each path that are cloned across files. */
export function totalSamples(snapshots: Snapshot[], crossFileLines: Map<string, number>[] = []): Sample[] {
  const times = steadyTimes(snapshots)
  const comparable = comparability(snapshots)
  const sizes = snapshots.map(
    (snapshot) => sumBy(snapshot.files, ({ counts }) => counts.lines) + tally(overLimit(snapshot)).lines,
  )
  return snapshots.map((snapshot, position) => {
    const { files, skipped, ...commit } = snapshot
    const counts = sumCounts(files.map((file) => file.counts))
    const partlyParsed = files.filter((file) => file.partlyParsed).map((file) => file.counts)
    const [verbosity, erosion] = [verbosityOf(counts), erosionOf(counts)]
    const size = sizes[position] ?? 0
    return {
      ...commit,
      ...counts,
      index: position + 1,
      progress: snapshots.length === 1 ? 1 : position / (snapshots.length - 1),
      axisMs: times[position] ?? commit.committedAtMs,
      files: files.length,
      verbosity,
      erosion,
      size,
      deltaLoc: position === 0 ? null : size - (sizes[position - 1] ?? 0),
      grade: gradeOf(verbosity, erosion),
      crossFileCloneLines: sumBy(files, ({ path }) => crossFileLines[position]?.get(path) ?? 0),
      partlyParsed: tally(partlyParsed),
      skipped: Array.from(
        groupBy(skipped, ({ reason }) => reason),
        ([reason, group]) => ({ reason, ...tally(group) }),
      ),
      isPartial: overLimit(snapshot).length > 0,
      isComparable: comparable[position] ?? true,
    }
  })
}

/** A file that is past a limit in every sample leaves them all alike, and so comparable. */
export function comparability(snapshots: Snapshot[]): boolean[] {
  const overLimitPaths = new Set(snapshots.flatMap(overLimit).map(({ path }) => path))
  const lost = new Set(
    snapshots
      .flatMap(({ files }) => files.filter(({ path }) => overLimitPaths.has(path)))
      .map(({ path }) => path),
  )
  return snapshots.map((snapshot) => !overLimit(snapshot).some(({ path }) => lost.has(path)))
}

const overLimit = ({ skipped }: Snapshot): SkippedFile[] =>
  skipped.filter(({ reason }) => isOverLimit(reason))

const tally = (files: { lines: number | null }[]): Tally => ({
  files: files.length,
  lines: sumBy(files, ({ lines }) => lines ?? 0),
})
