import type { Place } from '../model/files.ts'
import type { Metric } from '../rulers/references.ts'

export const ALERT_TITLES = {
  'third-branch': 'Third branch',
  'third-copy': 'Third copy',
  'complexity-crossing': 'Complexity crossing',
  'runaway-function': 'Runaway function',
  'sustained-rise': 'Sustained rise',
  'band-crossing': 'Left the human band',
  'clone-jump': 'Clone jump',
  'loc-spike': 'Size spike',
}

export type AlertKind = keyof typeof ALERT_TITLES

const STATUSES = ['open', 'event', 'resolved', 'dismissed'] as const

export type AlertStatus = (typeof STATUSES)[number]

/** Some lines of a file at one sample. */
export interface Excerpt {
  index: number
  path: string
  startLine: number
  endLine: number
}

/** One story: opened here, worse there, resolved when the code was fixed or removed. Samples go by their index. */
export interface Alert {
  kind: AlertKind
  status: AlertStatus
  /** The chart that it is marked on. */
  metric: Metric
  /** Where it was last seen. Null for an alert on the whole scan. */
  place: (Place & { line: number | null }) | null
  /** The function or metric. */
  name: string
  /**
   * What it is about, in terms that outlast a rescan: never a commit, a sample or a line.
   * A dismissal is stored under each of `now`, and found again under any of `now` or `before`.
   */
  subjects: { now: string[]; before: string[] }
  /** Alerts on one function share this, and are shown together. */
  track: number | null
  /** The code to look at: a function before and after, the branches, or the copies. */
  excerpts: Excerpt[]
  opened: number
  worsened: number[]
  resolved: number | null
  /** The mass or lines at stake. */
  stake: number
  /** What happened, with the figures before and after. */
  message: string
  nextStep: string
  /** Why it was dismissed. */
  reason?: string
}

/** An alert on a piece of code, rather than on a metric. */
export type CodeAlert = Alert & { place: NonNullable<Alert['place']> }

export interface Dismissal {
  kind: string
  subject: string
  reason: string
}

/** Open alerts first, and among equals the one with the most at stake. */
export const byUrgency = (a: Alert, b: Alert): number =>
  STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || b.stake - a.stake || b.opened - a.opened

export const MAX_EXCERPTS = 8
