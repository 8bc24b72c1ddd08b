/** A ledger's frames. Each holds only the files that its commit changed, with the totals of the whole revision. */
import { subtract, type Totals } from '../../model/counts.ts'
import type { Contents } from '../../model/files.ts'
import { NO_FILTERS } from '../../select/filters.ts'
import { historiesOf } from '../../track/function-history.ts'
import { countedSeries, type Frame, type SeriesOptions } from '../../track/series.ts'
import { moversOf, type Movers } from '../changes/movers.ts'
import { deltaOf, sideOf, type LedgerEntry } from './entry.ts'

/** One commit, with the frames on its two sides. */
export interface LedgerStep {
  entry: LedgerEntry
  before: Contents & { totals: Totals }
  after: Contents & { totals: Totals }
}

/** Works back from the totals after the newest entry. Entries and steps come newest first. */
export function* stepsBack(entries: Iterable<LedgerEntry>, end: Totals): Generator<LedgerStep> {
  let totals = end
  for (const entry of entries) {
    const after = { ...sideOf(entry, 'after'), totals: settled(totals) }
    totals = subtract(totals, deltaOf(entry))
    yield { entry, before: { ...sideOf(entry, 'before'), totals: settled(totals) }, after }
  }
}

/** Says why one commit moved the lines. Its two sides are frames 1 and 2. */
export function commitMovers({ before, after }: LedgerStep, options: SeriesOptions): Movers {
  const series = countedSeries([before, after], options)
  return moversOf(
    series,
    series.frames as Frame[] as [Frame, Frame],
    historiesOf(series.functionTracks()),
    NO_FILTERS,
  )
}

/** Subtracting masses leaves a rounding error where there should be 0. The counts of functions are exact. */
const settled = (totals: Totals): Totals => ({
  ...totals,
  totalMass: totals.functions === 0 ? 0 : totals.totalMass,
  highCcMass: totals.highCcFunctions === 0 ? 0 : totals.highCcMass,
})
