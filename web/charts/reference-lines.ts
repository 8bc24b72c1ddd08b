import type { AnnotationOptions } from 'chartjs-plugin-annotation'
import type { LegendEntry } from './figure.ts'
import type { Palette } from './palette.ts'

export const referenceLine = (
  scaleID: 'x' | 'y',
  value: number,
  borderColor: string,
  borderDash = [2, 3],
): AnnotationOptions => ({
  type: 'line',
  drawTime: 'beforeDatasetsDraw',
  scaleID,
  value,
  borderColor,
  borderDash,
  borderWidth: 1,
})

const ARRIVAL_DASH = [8, 3, 2, 3]

/** Where steady use of agents began. */
export const arrivalMark = (x: number, palette: Palette): { line: AnnotationOptions; key: LegendEntry } => ({
  line: referenceLine('x', x, palette.text, ARRIVAL_DASH),
  key: { label: 'Agents arrived', colour: palette.text, mark: 'line', dash: ARRIVAL_DASH },
})
