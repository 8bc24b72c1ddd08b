import type { Against } from '../../../core/analysis/panels/reference.ts'
import type { Summary } from '../../../core/analysis/trajectory/summary.ts'
import type { Metric } from '../../../core/rulers/references.ts'
import type { ScanLabel } from '../../../server/app/report.ts'
import type { ComparedAxis, YAxis } from '../../charts/axes.ts'

/** A scan in a comparison. It has no id in an exported report. */
export type Compared = ScanLabel & Summary & { id?: number }

export type Labelled = Compared & { label: string }

export interface CompareView {
  x: ComparedAxis
  y: YAxis
  against: Against
  /** What the small multiples show. */
  metric: Metric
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
