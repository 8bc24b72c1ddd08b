import type { Against } from '../../../core/analysis/panels/reference.ts'
import { METRIC_NAMES, type MetricId } from '../../../core/rulers/metrics/index.ts'
import { COMPARED_AXES, Y_AXES, type ComparedAxis, type YAxis } from '../../charts/axes.ts'
import { choiceIn } from '../../state/choice.ts'

export interface CompareView {
  x: ComparedAxis
  y: YAxis
  against: Against
  /** What the small multiples show. */
  metric: MetricId
  /** The table's column, after a minus sign for largest first. Empty puts the fastest slide first. */
  sort: string
}

export const compareViewIn = (query: URLSearchParams): CompareView => ({
  x: choiceIn(query, 'x', COMPARED_AXES, 'progress'),
  y: choiceIn(query, 'y', Y_AXES, 'level'),
  against: query.get('against') === 'panel' ? 'panel' : 'published',
  metric: choiceIn(query, 'metric', METRIC_NAMES, 'erosion'),
  sort: query.get('sort') ?? '',
})
