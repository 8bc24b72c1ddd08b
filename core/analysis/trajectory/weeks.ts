import { sumBy } from '../../model/collections.ts'
import type { Place } from '../../model/files.ts'
import { DAY_MS } from '../../select/range.ts'

export const WEEKS = 8
const WEEK_MS = 7 * DAY_MS

/** How much one file grew or shrank in one of the last eight weeks, the oldest being week 0. */
export interface WeekChange extends Place {
  week: number
  deltaLoc: number
}

/** The 56 days up to the scanned commit. */
export interface RecentChange {
  endMs: number
  /** A shallow clone cannot tell what happened in the weeks before this one. */
  firstKnownWeek: number
  changes: WeekChange[]
}

export interface EightWeeks {
  deltaLoc: number | null
  weeks: { endMs: number; deltaLoc: number | null }[]
}

/** The nine instants that bound the eight weeks, oldest first. */
export const weekBounds = (endMs: number): number[] =>
  Array.from({ length: WEEKS + 1 }, (_, bound) => endMs - (WEEKS - bound) * WEEK_MS)

export function totalWeeks(
  { endMs, firstKnownWeek, changes: all }: RecentChange,
  isKept: (place: Place) => boolean,
): EightWeeks {
  const changes = all.filter(isKept)
  const total = (some: WeekChange[]): number => sumBy(some, ({ deltaLoc }) => deltaLoc)
  return {
    deltaLoc: firstKnownWeek === 0 ? total(changes) : null,
    weeks: (endMs === 0 ? [] : weekBounds(endMs)).slice(1).map((weekEndMs, week) => ({
      endMs: weekEndMs,
      deltaLoc: week < firstKnownWeek ? null : total(changes.filter((change) => change.week === week)),
    })),
  }
}
