/** What was added before and after a date on which the team says that agents arrived. */
import { consecutivePairs, recordOf, sumBy } from '../../model/collections.ts'
import type { ScoredFile } from '../../model/files.ts'
import { RATIO_AMOUNTS } from '../../rulers/metrics/index.ts'
import { gainIn } from '../../track/pair-files.ts'
import { linesAddedBy, rateFrom, type Rate } from './rates.ts'
import type { ScanSeries } from './samples.ts'

export interface AroundAgents {
  date: string
  /** Null where no code is older than the date. */
  before: Rate | null
  after: Rate | null
}

/** `series` has the code some commits before the date, at the date, and now. */
export function aroundAgents(
  date: string,
  series: ScanSeries | undefined,
  commitsSince: number,
  textOf: (file: ScoredFile) => string,
): AroundAgents {
  if (!series) return { date, before: null, after: null }
  const [before = null, after = null] = consecutivePairs(series.frames).map(([earlier, later], side) => {
    const pairs = series.changed(earlier, later)
    return rateFrom(side === 0 ? (later.commits ?? 0) : commitsSince, {
      lines: sumBy(pairs, (pair) => linesAddedBy(pair, textOf)),
      ...recordOf(RATIO_AMOUNTS, (amount) => sumBy(pairs, (pair) => Math.max(gainIn(pair, amount), 0))),
    })
  })
  return { date, before, after }
}
