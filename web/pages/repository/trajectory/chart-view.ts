import type { Against } from '../../../../core/analysis/panels/reference.ts'
import type { XAxis } from '../../../charts/axes.ts'

/** How the charts of one scan are drawn. */
export interface ChartView {
  x: XAxis
  against: Against
  /** Adds the split of verbosity, scope jumps, growth and agent marks. */
  details: boolean
}

export const chartViewIn = (query: URLSearchParams): ChartView => ({
  x: query.get('x') === 'date' ? 'date' : 'progress',
  against: query.get('against') === 'panel' ? 'panel' : 'published',
  details: query.get('details') === 'true',
})

/** What is as by default is left out of the address. */
export const paramsOf = ({ x, against, details }: ChartView): Record<keyof ChartView, string | null> => ({
  x: x === 'date' ? x : null,
  against: against === 'panel' ? against : null,
  details: details ? 'true' : null,
})
