/** What lies behind a chart: the human and agent bands, the y axis that holds them, and reference lines. */
import type { AnnotationOptions } from 'chartjs-plugin-annotation'
import { formatRatio } from '../../core/model/format.ts'
import { AUTHORS, type Author, type Bands, type Reference } from '../../core/rulers/reference.ts'
import { gutter, type Scale } from './axes.ts'
import type { LegendEntry } from './figure.ts'
import { faded, type Palette } from './palette.ts'

/** The top of a ratio's axis: both bands are always in view, so that charts of different repositories look alike. */
export function ratioCeiling(bands: Bands | undefined, values: (number | null)[]): number {
  const highest = values.reduce<number>(
    (most, value) => Math.max(most, value ?? 0),
    bands ? Math.max(bands.human.high, bands.agent.high) : 0,
  )
  // The next multiple of 0.05 that leaves 0.01 of room.
  return Math.min(1, Math.ceil(highest * 20 + 0.2) / 20)
}

/** Of an axis, the height that the name of a mean takes. */
const LABEL_SHARE = 0.25

/** Where to name the two means: at their values, or pushed apart where the names would overlap. */
function apart({ human, agent }: Bands, gap: number): number[] {
  const half = Math.max(Math.abs(agent.mean - human.mean), gap) / 2
  const middle = Math.max((human.mean + agent.mean) / 2, half)
  return agent.mean < human.mean ? [middle + half, middle - half] : [middle - half, middle + half]
}

/** A ratio on the left, and the two means named on the right. */
export const ratioScales = (
  bands: Bands | undefined,
  max: number,
  { shortNames }: Reference,
  palette: Palette,
): Record<string, Scale> => ({
  y: {
    type: 'linear',
    min: 0,
    max,
    ...gutter('left'),
    border: { display: false },
    ticks: { maxTicksLimit: 6, includeBounds: false },
  },
  means: {
    type: 'linear',
    min: 0,
    max,
    ...gutter('right'),
    border: { display: false },
    grid: { display: false },
    afterBuildTicks: (scale) => {
      scale.ticks = bands ? apart(bands, max * LABEL_SHARE).map((value) => ({ value })) : []
    },
    ticks: {
      autoSkip: false,
      padding: 0,
      color: ({ index }) => palette[AUTHORS[index] ?? 'muted'],
      callback: (_, index) => {
        const author = AUTHORS[index] ?? 'human'
        return [shortNames[author], formatRatio(bands?.[author].mean ?? null)]
      },
    },
  },
})

export const bandAnnotations = (bands: Bands, palette: Palette): AnnotationOptions[] =>
  AUTHORS.flatMap((author): AnnotationOptions[] => {
    const { low, mean, high } = bands[author]
    return [
      {
        type: 'box',
        drawTime: 'beforeDatasetsDraw',
        yScaleID: 'y',
        yMin: low,
        yMax: high,
        borderWidth: 0,
        backgroundColor: bandColour(author, palette),
      },
      referenceLine('y', mean, faded(palette[author], 0.7)),
    ]
  })

export const bandColour = (author: Author, palette: Palette): string => faded(palette[author], 0.09)

export const bandLegend = ({ names }: Reference, palette: Palette): LegendEntry[] =>
  AUTHORS.map((author) => ({
    label: `${names[author]} mean ± 1 SD`,
    colour: faded(palette[author], 0.3),
    mark: 'area',
  }))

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
