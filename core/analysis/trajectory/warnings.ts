/** What a reader must know before trusting the figures. `describeWarning` puts each in words. */
import { groupBy, maxBy, sumBy } from '../../model/collections.ts'
import { ratio } from '../../model/counts.ts'
import { overLimitIn, type SkippedFile } from '../../model/files.ts'
import type { RulerId } from '../../select/settings.ts'
import type { UnmatchedGlob } from '../../select/unmatched-globs.ts'
import type { Frame, Series } from '../../track/series.ts'
import { MARKS_VERSION } from '../agents/known-agents.ts'
import { findMirrors, type Mirror } from './mirrors.ts'

/** Commits that change source, and that the samples see as one merge. */
export interface HiddenLine {
  merge: string
  /** The merge's second parent. */
  tip: string
  commits: number
  /** The merge's subject says that it was the main line. */
  isMain: boolean
}

export type Warning =
  | ({ code: 'hidden-line' } & HiddenLine)
  | { code: 'shallow'; cutAtMs: number }
  | { code: 'old-engine'; engine: string }
  | { code: 'old-marks' }
  | { code: 'links'; paths: string[] }
  | { code: 'empty-filter'; ruler: RulerId }
  | ({ code: 'unmatched-glob' } & UnmatchedGlob)
  /** `earlier` counts the samples of which it is true, unless it is true of the last. */
  | { code: 'unsupported-language'; share: number; language: string; earlier: number | null }
  | { code: 'partial'; samples: number; passedOver: number }
  | ({ code: 'mirror'; samples: number } & Mirror)

export const linkWarnings = (paths: string[] = []): Warning[] =>
  paths.length > 0 ? [{ code: 'links', paths }] : []

export const globWarnings = (globs: UnmatchedGlob[] = []): Warning[] =>
  globs.map((glob) => ({ code: 'unmatched-glob', ...glob }))

export const warningsOf = ({ frames, ruler }: Series): Warning[] => [
  ...(frames.some(({ files }) => files.length > 0)
    ? []
    : [{ code: 'empty-filter', ruler: ruler.id } as const]),
  ...languageWarning(frames),
  ...partialWarning(frames),
  ...mirrorWarnings(frames),
]

/** A scan that names no version was read by the first. */
export const oldMarksWarning = (marksVersion = 1): Warning[] =>
  marksVersion < MARKS_VERSION ? [{ code: 'old-marks' }] : []

function languageWarning(frames: Frame[]): Warning[] {
  const judged = frames.map(unscoredShare)
  const affected = judged.filter(({ share }) => share > 0.5)
  const latest = affected.at(-1)
  const earlier = latest === judged.at(-1) ? null : affected.length
  return latest ? [{ code: 'unsupported-language', ...latest, earlier }] : []
}

function unscoredShare({ totals, skipped }: Frame): { share: number; language: string } {
  const linesOf = (some: SkippedFile[]): number => sumBy(some, ({ lines }) => lines ?? 0)
  const unscored = skipped.filter(({ reason }) => reason === 'unsupported-language')
  const largest = maxBy(
    groupBy(unscored, ({ language }) => language),
    ([, group]) => linesOf(group),
  )
  return {
    share: ratio(linesOf(unscored), linesOf(unscored) + totals.lines) ?? 0,
    language: largest?.[0] ?? '',
  }
}

function partialWarning(frames: Frame[]): Warning[] {
  const samples = frames.filter((frame) => overLimitIn(frame).length > 0).length
  const passedOver = frames.filter(({ isComparable }) => !isComparable).length
  return samples === 0 ? [] : [{ code: 'partial', samples, passedOver }]
}

function mirrorWarnings(frames: Frame[]): Warning[] {
  const sightings = groupBy(findMirrors(frames.map(({ files }) => files)), ({ copy }) => copy)
  return Array.from(sightings.values(), (seen) => ({ code: 'mirror', ...seen[0], samples: seen.length }))
}
