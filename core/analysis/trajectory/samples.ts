import { groupBy, sumBy } from '../../model/collections.ts'
import { erosionOf, sumCounts, verbosityOf, type Counts } from '../../model/counts.ts'
import type { SampleCommit, SkippedFile, StoredFrame, Stage } from '../../model/files.ts'
import { isOverLimit, type SkipReason } from '../../model/skip-reasons.ts'
import { gradeOf, type Grade } from '../../rulers/grade.ts'
import type { Metric } from '../../rulers/references.ts'
import { steadyTimes } from '../../select/sampling.ts'

interface Tally {
  files: number
  lines: number
}

/** What charts and trends need of one commit. */
export interface SamplePoint {
  /** From 0 at the first sample to 1 at the last. */
  progress: number
  /** The place on a date axis, which never runs backwards. */
  axisMs: number
  verbosity: number | null
  erosion: number | null
  /** `lines`, plus those of files past a limit, so that a file outgrowing it does not read as deleted. */
  size: number
  /** False while a file that other samples scored is past a limit. Trends and alerts pass over such samples. */
  isComparable: boolean
}

/** One commit's totals. */
export interface Sample extends SampleCommit, SamplePoint, Counts {
  /** Counts from 1. */
  index: number
  files: number
  deltaLoc: number | null
  grade: Grade | null
  /** A series of its own beside verbosity, not a part of it. */
  crossFileCloneLines: number
  partlyParsed: Tally
  skipped: (Tally & { reason: SkipReason })[]
  /** A file that should have been scored was past a limit. */
  isPartial: boolean
}

export const valueOf = (
  sample: Pick<Sample, 'verbosity' | 'erosion' | 'size'>,
  metric: Metric,
): number | null => (metric === 'loc' ? sample.size : sample[metric])

export function pointsOf(frames: StoredFrame[]): SamplePoint[] {
  const times = steadyTimes(frames)
  const comparable = comparability(frames)
  return frames.map((frame, position) => {
    const counts = countsOf(frame)
    return {
      progress: frames.length === 1 ? 1 : position / (frames.length - 1),
      axisMs: times[position] ?? frame.committedAtMs,
      verbosity: verbosityOf(counts),
      erosion: erosionOf(counts),
      size: counts.lines + tally(overLimit(frame)).lines,
      isComparable: comparable[position] ?? true,
    }
  })
}

/** `crossFileLines` has, for each frame, the lines of each path that are cloned across files. */
export function totalSamples(frames: StoredFrame[], crossFileLines: Map<string, number>[] = []): Sample[] {
  return pointsOf(frames).map((point, position, points) => {
    const frame = frames[position] as StoredFrame
    const { files, skipped, ...commit } = frame
    const before = points[position - 1]
    return {
      ...commit,
      ...point,
      ...countsOf(frame),
      index: position + 1,
      files: files.length,
      deltaLoc: before ? point.size - before.size : null,
      grade: gradeOf(point.verbosity, point.erosion),
      crossFileCloneLines: sumBy(files, ({ path }) => crossFileLines[position]?.get(path) ?? 0),
      partlyParsed: tally(files.filter((file) => file.partlyParsed).map((file) => file.counts)),
      skipped: Array.from(
        groupBy(skipped, ({ reason }) => reason),
        ([reason, group]) => ({ reason, ...tally(group) }),
      ),
      isPartial: overLimit(frame).length > 0,
    }
  })
}

const countsOf = ({ files }: StoredFrame): Counts => sumCounts(files.map(({ counts }) => counts))

/** A file that is past a limit in every sample leaves them all alike, and so comparable. */
function comparability(frames: StoredFrame[]): boolean[] {
  const overLimitPaths = new Set(frames.flatMap(overLimit).map(({ path }) => path))
  if (overLimitPaths.size === 0) return frames.map(() => true)
  const lost = new Set(
    frames
      .flatMap(({ files }) => files.filter(({ path }) => overLimitPaths.has(path)))
      .map(({ path }) => path),
  )
  return frames.map((frame) => !overLimit(frame).some(({ path }) => lost.has(path)))
}

const overLimit = ({ skipped }: StoredFrame): SkippedFile[] =>
  skipped.filter(({ reason }) => isOverLimit(reason))

const tally = (files: { lines: number | null }[]): Tally => ({
  files: files.length,
  lines: sumBy(files, ({ lines }) => lines ?? 0),
})

/** A file that outgrew a limit is not gone, so the samples that lack it are passed over. */
export function stagesOf(frames: StoredFrame[]): Stage[] {
  const comparable = comparability(frames)
  return frames.flatMap(({ files }, position) =>
    comparable[position] ? [{ index: position + 1, files }] : [],
  )
}
