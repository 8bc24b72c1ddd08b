/** How a ratio moved between two frames. Its amount is read beside it, so that growth hides nothing. */
import { groupBy, maxBy, sumBy } from '../model/collections.ts'
import { countBehind } from '../model/counts.ts'
import { foldersOf } from '../model/paths.ts'
import { RATIO_IDS, type RatioId } from '../rulers/metrics/index.ts'
import { gainIn } from './pair-files.ts'
import type { Series } from './series.ts'

export interface Movement {
  metric: RatioId
  from: number
  to: number
  amountFrom: number
  amountTo: number
  /** `piling` is a marked rise of the amount, which the growth of the code keeps out of the ratio. */
  state: 'worse' | 'piling' | 'better' | 'steady'
  /** The deepest folder or file that holds most of what was gained. */
  mostlyIn: string | null
}

/** In lines or mass. One small function is no trend. */
const LEAST_AMOUNT = 20
const MARKED_GROWTH = 0.25

/** Between the last two frames. Undefined where either has no such ratio. */
export function movementOf(series: Series, metric: RatioId): Movement | undefined {
  const [before, after] = series.change
  const [from, to] = [before.scores[metric], after.scores[metric]]
  if (from === null || to === null) return undefined
  const { numerator, leastMove } = series.ruler.metrics[metric]
  const [amountFrom, amountTo] = [before.totals[numerator], after.totals[numerator]]
  const state = stateOf((to - from) / leastMove, amountFrom, amountTo - amountFrom)
  return { metric, from, to, amountFrom, amountTo, state, mostlyIn: mainGainer(series, metric) }
}

const WORST_FIRST: Movement['state'][] = ['worse', 'piling', 'better', 'steady']

/** Of every ratio, the worst news first. */
export function movementsOf(series: Series): Movement[] {
  const sizeOf = ({ metric, from, to }: Movement): number =>
    Math.abs(to - from) / series.ruler.metrics[metric].leastMove
  return RATIO_IDS.flatMap((id) => movementOf(series, id) ?? []).sort(
    (a, b) => WORST_FIRST.indexOf(a.state) - WORST_FIRST.indexOf(b.state) || sizeOf(b) - sizeOf(a),
  )
}

function stateOf(moves: number, amount: number, gain: number): Movement['state'] {
  if (Math.abs(gain) < LEAST_AMOUNT) return 'steady'
  if (gain < 0) return moves <= -1 ? 'better' : 'steady'
  if (moves >= 1) return 'worse'
  return gain >= amount * MARKED_GROWTH ? 'piling' : 'steady'
}

function mainGainer(series: Series, metric: RatioId): string | null {
  const { numerator } = series.ruler.metrics[metric]
  const gains = series.changed(...series.change).flatMap((pair) => {
    const gain = gainIn(pair, countBehind(numerator))
    return pair.after && gain > 0 ? { path: pair.after.path, gain } : []
  })
  const half = sumBy(gains, ({ gain }) => gain) / 2
  const holders = groupBy(
    gains.flatMap(({ path, gain }) => [...foldersOf(path), path].map((holder) => ({ holder, gain }))),
    ({ holder }) => holder,
  )
  const most = [...holders].filter(([, held]) => sumBy(held, ({ gain }) => gain) > half)
  const [deepest] = maxBy(most, ([holder]) => holder.length) ?? []
  // A folder that holds all the code says nothing.
  const holdsAll = series.change[1].files.every(({ path }) => path.startsWith(`${deepest}/`))
  return deepest === undefined || holdsAll ? null : deepest
}
