import type { Place } from '../model/files.ts'
import type { Span } from '../model/span.ts'
import type { MetricId } from '../rulers/metrics/index.ts'
import type { Metric } from '../rulers/metrics/metric.ts'
import { Series } from '../track/series.ts'

/** Some lines of a file in one frame. */
export interface Excerpt extends Span {
  index: number
  path: string
}

export const MAX_EXCERPTS = 8

/** When something was wrong. Frames go by their index. */
export interface Life {
  /** An event is a sudden change. It is never open, since nothing would undo it. */
  status: 'open' | 'resolved' | 'event'
  /** It was there before anything better was seen, so its opening is no news. */
  isInherited: boolean
  /** The frame at which it began to build up. By default, the one before it opened. */
  from?: number
  opened: number
  worsened: number[]
  resolved: number | null
  /** Of an event, which only its time tells from others in its file. */
  during?: { fromMs: number; toMs: number }
}

/** What is wrong, and where. */
export interface Topic {
  /** The chart that it is marked on. */
  metric: MetricId
  /** Where it was last seen. Null when it is about all the code. */
  place: (Place & { line: number | null }) | null
  /** The function or metric. */
  name: string
  /**
   * What it is about, in terms that outlast a rescan: never a commit, a frame or a line.
   * A dismissal is stored under each of `now`, and found again under any of `now` or `before`.
   */
  subjects: { now: string[]; before: string[] }
  /** Episodes of one function share this, and are shown together. */
  track: number | null
  /** The code to look at: a function before and after, the branches, or the copies. */
  excerpts: Excerpt[]
  /** The mass or lines at stake. */
  stake: number
}

/** One problem, from the frame that opened it to the one that resolved it. It is stored, so it holds no sentence. */
export interface Episode<Data> extends Life, Topic {
  data: Data
}

export interface Sentences {
  /** What happened, with the figures before and after. */
  message: string
  nextStep: string
  /** What a check says of a change that worsens or resolves it. By default, the message. */
  whenWorse?: string
  whenResolved?: string
}

export interface Threshold {
  standard: number
  help: string
  /** For one that counts things: the least whole number that means anything. */
  least?: number
}

/** One kind of alert. The scan and the check both run it, on a long series and on a short one. */
export interface Detector<Data = unknown, Name extends string = never> {
  title: string
  /** When it fires, in a sentence. */
  about: string
  /**
   * `code` and `code totals` are the review ruler's reading, and `totals` that of the ruler shown.
   * One that reads `code` sees every file, and filters only hide its episodes. Totals are filtered first.
   * `recent` is the totals at the two ends of the last eight weeks.
   * One that reads a `change` sees the lines that the last frame wrote, so only a check runs it.
   */
  reads: 'code' | 'code totals' | 'totals' | 'recent' | 'change'
  /** It takes more frames than one change has, so a check leaves it out. */
  needsHistory?: true
  /** What commits are blamed for adding, when that is not the numerator of the episode's metric. */
  blames?: Pick<Metric, 'numerator' | 'unit'>
  thresholds: Record<Name, Threshold>
  detect(series: Series, thresholds: Record<Name, number>): Episode<Data>[]
  /** Whether `--fail-on recommended` fails on it: a maintainer would nearly always want to hear of it. */
  isRecommended?(episode: Episode<Data>): boolean
  /** The figure that it watches, before it opened and when it did. Null where the code did not exist. */
  figures(data: Data): [before: number | null, after: number]
  describe(episode: Episode<Data>): Sentences
}
