/** A sample is one frame of a scan, in figures. */
import { groupBy, sumBy } from '../../model/collections.ts'
import type { Counts, Totals } from '../../model/counts.ts'
import { overLimitIn, type Contents, type SkipReason } from '../../model/files.ts'
import { gradeOf, type Grade } from '../../rulers/grade.ts'
import { deltasFrom, type Deltas, type Scores } from '../../rulers/metrics/index.ts'
import { progressAt, steadyTimes } from '../../select/sampling.ts'
import { Series, type Frame } from '../../track/series.ts'
import type { MarkTally } from '../agents/incoming.ts'

export interface SampleCommit {
  commit: string
  committedAtMs: number
  subject: string
  /** The commits since the sample before, those of merged branches too. Null for the first sample. */
  commits: number | null
  /** How many of those are agent-marked. */
  marks?: MarkTally | null
}

/** A sample's commit and all its files, as a scan stores them. */
export type StoredFrame = SampleCommit & Contents

export type ScanSeries = Series<StoredFrame>

interface Tally {
  files: number
  lines: number
}

/** What charts and trends need of a sample. */
export interface SamplePoint extends Scores, Pick<Totals, 'size'>, Pick<Frame, 'isComparable'> {
  /** From 0 at the first sample to 1 at the last. */
  progress: number
  /** The place on a date axis, which never runs backwards. */
  axisMs: number
}

/** The deltas are from the sample before, and null for the first. */
export interface Sample extends SampleCommit, SamplePoint, Counts, Deltas<number | null> {
  /** Counts from 1. */
  index: number
  files: number
  /** Null for a partial sample too, since the file that it lacks may be the worst. */
  grade: Grade | null
  /** These stand beside verbosity, and are no part of it. */
  crossFileCloneLines: number
  partlyParsed: Tally
  skipped: (Tally & { reason: SkipReason })[]
  /** A file that should have been scored was past a limit. */
  isPartial: boolean
}

export function pointsOf({ frames }: ScanSeries): SamplePoint[] {
  const times = steadyTimes(frames)
  return frames.map(({ committedAtMs, scores, totals, isComparable }, position) => ({
    progress: progressAt(position, frames.length),
    axisMs: times[position] ?? committedAtMs,
    ...scores,
    size: totals.size,
    isComparable,
  }))
}

/** `crossFileLines` has, for each frame, how many of its lines are cloned across files. */
export function samplesOf(series: ScanSeries, crossFileLines: number[] = []): Sample[] {
  const points = pointsOf(series)
  return series.frames.map((frame, position) => {
    const { files, skipped, totals, scores, ...commit } = frame
    const isPartial = overLimitIn(frame).length > 0
    const before = series.frames[position - 1]?.totals
    return {
      ...commit,
      ...(points[position] as SamplePoint),
      ...totals,
      ...deltasFrom((amount) => (before ? totals[amount] - before[amount] : null)),
      maxCc: files.reduce((most, { counts }) => Math.max(most, counts.maxCc), 0),
      files: files.length,
      grade: isPartial ? null : gradeOf(scores, series.reference),
      crossFileCloneLines: crossFileLines[position] ?? 0,
      partlyParsed: tally(files.filter((file) => file.partlyParsed).map((file) => file.counts)),
      skipped: Array.from(
        groupBy(skipped, ({ reason }) => reason),
        ([reason, group]) => ({ reason, ...tally(group) }),
      ),
      isPartial,
    }
  })
}

const tally = (files: { lines: number | null }[]): Tally => ({
  files: files.length,
  lines: sumBy(files, ({ lines }) => lines ?? 0),
})
