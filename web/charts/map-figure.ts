import type { Plugin } from 'chart.js'
import type { AnnotationOptions } from 'chartjs-plugin-annotation'
import { formatRatio } from '../../core/model/format.ts'
import { METRIC_NAMES } from '../../core/rulers/metrics/index.ts'
import { AUTHORS, type GradedRatio, type Reference } from '../../core/rulers/reference.ts'
import { clipped } from '../format.ts'
import type { Scale } from './axes.ts'
import { bandColour, bandLegend, ratioCeiling } from './bands.ts'
import type { ChartedScan } from './compared-series.ts'
import { FONT_SIZE, type Dataset, type Figure } from './figure.ts'
import { strokeOf } from './overlay-figure.ts'
import { faded, SERIES_COUNT, type Palette } from './palette.ts'

interface Spot {
  x: number
  y: number
}

interface Arrow {
  label: string
  from: Spot
  to: Spot
  colour: string
  dash: number[]
}

/** Past this many, arrows are drawn thin and faint. */
const CROWD = 24
const MAX_NAMES = 24

/** Verbosity by erosion, each scan an arrow from its first sample to its last. */
export function mapFigure(scans: ChartedScan[], reference: Reference, palette: Palette): Figure {
  const isFew = scans.length <= SERIES_COUNT
  const shared = { colour: faded(palette.series(0), scans.length > CROWD ? 0.4 : 0.85), dash: [] }
  const arrows = scans.flatMap(({ label, points }, position): Arrow[] => {
    const spots = points.flatMap(({ verbosity: x, erosion: y }) =>
      x === null || y === null ? [] : [{ x, y }],
    )
    const [from, to] = [spots[0], spots.at(-1)]
    return from && to ? [{ label, from, to, ...(isFew ? strokeOf(position, palette) : shared) }] : []
  })
  const ends = (end: 'from' | 'to'): Dataset => ({
    label: end === 'from' ? 'first sample' : 'last sample',
    data: arrows.map((arrow) => arrow[end]),
    showLine: false,
    clip: false,
    pointRadius: end === 'from' ? 2.5 : 0,
    pointBackgroundColor: palette.surface,
    pointBorderColor: arrows.map(({ colour }) => colour),
  })
  const scale = (ratio: GradedRatio, side: keyof Spot): Scale => ({
    type: 'linear',
    min: 0,
    max: ratioCeiling(
      reference.bands[ratio],
      arrows.flatMap(({ from, to }) => [from[side], to[side]]),
    ),
    title: { display: true, text: METRIC_NAMES[ratio] },
    ticks: { includeBounds: false, maxTicksLimit: 8 },
  })
  return {
    datasets: [ends('from'), ends('to')],
    legend: [
      { label: 'First sample', colour: palette.muted, mark: 'ring' },
      ...bandLegend(reference, palette),
    ],
    plugins: [nameArrows(arrows, palette)],
    options: {
      layout: { padding: { top: 10, right: 8 } },
      interaction: { mode: 'nearest', intersect: false },
      scales: { x: scale('verbosity', 'x'), y: scale('erosion', 'y') },
      plugins: {
        annotation: {
          clip: false,
          annotations: [
            ...regions(reference, palette),
            ...arrows.map((arrow) => arrowLine(arrow, scans.length > CROWD ? 1 : 1.7)),
          ],
        },
        tooltip: {
          callbacks: {
            title: () => '',
            label: ({ dataIndex, dataset, parsed }) =>
              `${arrows[dataIndex]?.label}, ${dataset.label}: verbosity ${formatRatio(parsed.x)}, erosion ${formatRatio(parsed.y)}`,
          },
        },
      },
    },
  }
}

const regions = ({ bands, names }: Reference, palette: Palette): AnnotationOptions[] =>
  AUTHORS.map((author) => {
    const [across, up] = [bands.verbosity[author], bands.erosion[author]]
    return {
      type: 'box',
      drawTime: 'beforeDatasetsDraw',
      xMin: across.low,
      xMax: across.high,
      yMin: up.low,
      yMax: up.high,
      backgroundColor: bandColour(author, palette),
      borderColor: faded(palette[author], 0.3),
      borderRadius: 6,
      label: {
        display: true,
        content: names[author],
        color: palette[author],
        position: { x: 'end', y: author === 'human' ? 'end' : 'start' },
      },
    }
  })

const arrowLine = ({ from, to, colour, dash }: Arrow, borderWidth: number): AnnotationOptions => ({
  type: 'line',
  drawTime: 'beforeDatasetsDraw',
  xMin: from.x,
  yMin: from.y,
  xMax: to.x,
  yMax: to.y,
  borderColor: colour,
  borderDash: dash,
  borderWidth,
  arrowHeads: {
    end: { display: true, fill: true, length: 8, width: 3.5, borderDash: [], backgroundColor: colour },
  },
})

/** How far out its tip lies. Verbosity counts double, since its axis is about half as long. */
const reachOf = ({ to }: Arrow): number => Math.hypot(2 * to.x, to.y)

/** Names each arrow at its tip, the furthest out first. A name with no room is left to the tooltip. */
const nameArrows = (arrows: Arrow[], palette: Palette): Plugin<'line' | 'bar'> => ({
  id: 'name-arrows',
  afterDatasetsDraw: ({ ctx, scales: { x: across, y: up }, chartArea }) => {
    if (!across || !up) return
    const taken: (Spot & { width: number })[] = []
    const isFree = (spot: Spot, width: number): boolean =>
      spot.x >= chartArea.left &&
      spot.x + width <= chartArea.right &&
      taken.every(
        (other) =>
          Math.abs(other.y - spot.y) > FONT_SIZE + 1 ||
          spot.x > other.x + other.width + 4 ||
          other.x > spot.x + width + 4,
      )
    ctx.save()
    Object.assign(ctx, {
      font: `500 ${FONT_SIZE}px ${palette.sans}`,
      fillStyle: palette.text,
      strokeStyle: palette.surface,
      lineWidth: 3,
      lineJoin: 'round',
    })
    for (const { label, to } of arrows.toSorted((a, b) => reachOf(b) - reachOf(a))) {
      const [text, x, y] = [clipped(label), across.getPixelForValue(to.x), up.getPixelForValue(to.y)]
      const { width } = ctx.measureText(text)
      const spot = [y - 5, y + 13]
        .flatMap((top) => [
          { x: x + 6, y: top },
          { x: x - 6 - width, y: top },
        ])
        .find((place) => isFree(place, width))
      if (!spot || taken.length === MAX_NAMES) continue
      taken.push({ ...spot, width })
      ctx.strokeText(text, spot.x, spot.y)
      ctx.fillText(text, spot.x, spot.y)
    }
    ctx.restore()
  },
})
