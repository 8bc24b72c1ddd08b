/** What a scan stores. Everything that is shown is worked out from this. */
import type { MarkTally } from '../analysis/agents/incoming.ts'
import type { Facts } from '../facts/measure/measure.ts'
import { passes, type Filters } from '../select/filters.ts'
import type { Counts } from './counts.ts'
import type { SkipReason } from './skip-reasons.ts'

/** What filters look at in a file or an alert. */
export interface Place {
  path: string
  language: string
  isTest: boolean
}

export interface SampleCommit {
  commit: string
  committedAtMs: number
  subject: string
  /** The commits since the sample before, those of merged branches too. Null for the first sample. */
  commits: number | null
  /** How many of those are agent-marked. */
  marks?: MarkTally | null
}

export interface ScoredFile extends Place {
  blob: string
  measureId: number
  counts: Counts
  partlyParsed: boolean
}

export interface SkippedFile extends Place {
  blob: string
  reason: SkipReason
  /** Null where lines mean nothing, as in a notebook, or the blob is missing. */
  lines: number | null
}

/** Some files, in order of path. */
export interface Contents {
  files: ScoredFile[]
  skipped: SkippedFile[]
}

/** A sample as it is stored: its commit, and all its files. */
export type StoredFrame = SampleCommit & Contents

/** How much one file grew or shrank in one of the last eight weeks, the oldest being week 0. */
export interface WeekChange extends Place {
  week: number
  deltaLoc: number
}

export function filterFrame(frame: StoredFrame, filters: Filters): StoredFrame {
  const isKept = (place: Place): boolean => passes(filters, place)
  return { ...frame, files: frame.files.filter(isKept), skipped: frame.skipped.filter(isKept) }
}

/** The scored files at one step of a series: a sample, or one side of a change. */
export interface Stage {
  index: number
  files: ScoredFile[]
}

export type FactsOf = (file: ScoredFile) => Facts
