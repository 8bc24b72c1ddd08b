import type { Against } from '../../../core/analysis/panels/reference.ts'
import type { MetricId } from '../../../core/rulers/metrics/index.ts'
import type { ComparedAxis, YAxis } from '../../charts/axes.ts'

export interface CompareView {
  x: ComparedAxis
  y: YAxis
  against: Against
  /** What the small multiples show. */
  metric: MetricId
  /** The table's column, after a minus sign for largest first. Empty puts the fastest slide first. */
  sort: string
}

export const DEFAULT_VIEW: CompareView = {
  x: 'progress',
  y: 'level',
  against: 'published',
  metric: 'erosion',
  sort: '',
}
