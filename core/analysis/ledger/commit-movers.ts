import { NO_COUNTS } from '../../model/counts.ts'
import type { FactsOf, ScoredFile, Stage } from '../../model/files.ts'
import { NO_FILTERS } from '../../select/filters.ts'
import { historiesOf } from '../../track/function-history.ts'
import { trackFunctions } from '../../track/function-tracks.ts'
import { moversOf, type Movers } from '../changes/movers.ts'
import { sideOf, subtract, totalsOf, type Change, type Totals } from './entry.ts'
import { settled } from './rows.ts'

/** Says why one commit moved the lines, given the totals after it. Its two sides are stages 1 and 2. */
export function commitMovers(change: Change, totals: Totals, factsOf: FactsOf): Movers {
  const before = { index: 1, files: sideOf(change, 'before').files }
  const after = { index: 2, files: sideOf(change, 'after').files }
  // The files that it left alone are needed only as denominators, so one stands for them all.
  const rest: ScoredFile = {
    path: '',
    language: '',
    isTest: false,
    blob: '',
    measureId: 0,
    partlyParsed: false,
    counts: { ...NO_COUNTS, ...settled(subtract(totals, totalsOf(sideOf(change, 'after')))) },
  }
  const whole = (stage: Stage): Stage => ({ ...stage, files: [...stage.files, rest] })
  const histories = historiesOf(trackFunctions([before, after], factsOf))
  return moversOf(whole(before), whole(after), histories, factsOf, NO_FILTERS)
}
