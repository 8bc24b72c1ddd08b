import type { Study } from '../../core/analysis/groups/study.ts'
import type { RatioId } from '../../core/rulers/metrics/index.ts'
import { xScale } from './axes.ts'
import type { Dataset, Figure } from './figure.ts'
import { strokeOf } from './overlay-figure.ts'
import { faded, type Palette } from './palette.ts'

/** Each group's median trajectory, within the band that holds its middle half. */
export function groupFigure({ groups }: Study, ratio: RatioId, palette: Palette): Figure {
  const datasets = groups.flatMap(({ name, courses }, position): Dataset[] => {
    const { colour, dash } = strokeOf(position, palette)
    const lineOf = (part: 'low' | 'median' | 'high'): Dataset => ({
      label: `${name}, ${part}`,
      data: courses[ratio].map((point) => ({ x: point.progress, y: point[part] })),
      borderWidth: 0,
      pointRadius: 0,
    })
    return [
      { ...lineOf('median'), borderColor: colour, borderDash: dash, borderWidth: 2 },
      lineOf('low'),
      { ...lineOf('high'), fill: '-1', backgroundColor: faded(colour, 0.16) },
    ]
  })
  return {
    datasets,
    legend: [
      ...groups.map(({ name, size }, position) => ({
        label: `${name} (${size})`,
        mark: 'line' as const,
        ...strokeOf(position, palette),
      })),
      { label: 'Middle half', mark: 'area', colour: faded(palette.muted, 0.25) },
    ],
    options: {
      events: [],
      scales: {
        x: xScale('progress', []),
        y: { type: 'linear', min: 0, border: { display: false }, ticks: { maxTicksLimit: 6 } },
      },
    },
  }
}
