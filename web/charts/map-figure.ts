import type { Plugin } from 'chart.js'
import type { AnnotationOptions } from 'chartjs-plugin-annotation'
import { fromCodeBase } from '../../core/analysis/trajectory/trend.ts'
import { formatRatio } from '../../core/model/format.ts'
import { METRIC_NAMES } from '../../core/rulers/metrics/index.ts'
import { AUTHORS, type GradedRatio, type Reference } from '../../core/rulers/reference.ts'
import type { Scale } from './axes.ts'
import { bandColour, bandLegend, ratioCeiling } from './bands.ts'
import type { ChartedScan } from './compared-series.ts'
import { FONT_SIZE, type Dataset, type Figure } from './figure.ts'
import { strokeOf } from './overlay-figure.ts'
import { faded, type Palette } from './palette.ts'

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

/** Past this many, arrows are drawn thin and faint, and only the tooltip names them. */
const CROWD = 24

/** Verbosity by erosion, each scan an arrow from where it first had a code base to its last sample. */
export function mapFigure(scans: ChartedScan[], reference: Reference, palette: Palette): Figure {
  const isFew = scans.length <= CROWD
  const shared = { colour: faded(palette.series(0), 0.4), dash: [] }
  const arrows = scans.flatMap(({ label, courses: { verbosity, erosion, loc } }, position): Arrow[] => {
    const points = loc.map((size, at) => ({
      size: size ?? 0,
      x: verbosity[at] ?? null,
      y: erosion[at] ?? null,
    }))
    const spots = fromCodeBase(points).flatMap(({ x, y }) => (x === null || y === null ? [] : [{ x, y }]))
    const [from, to] = [spots[0], spots.at(-1)]
    return from && to ? [{ label, from, to, ...(isFew ? strokeOf(position, palette) : shared) }] : []
  })
  const named = isFew ? arrows : []
  const ends = (end: 'from' | 'to'): Dataset => ({
    label: end === 'from' ? 'start' : 'last sample',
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
      ...named.map(({ label, colour, dash }, position) => ({
        label: `${position + 1} ${label}`,
        colour,
        dash,
        mark: 'line' as const,
      })),
      { label: 'Start', colour: palette.muted, mark: 'ring' },
      ...bandLegend(reference, palette),
    ],
    plugins: [numberArrows(named, palette)],
    options: {
      layout: { padding: { top: 10, right: 8 } },
      interaction: { mode: 'nearest', intersect: false },
      scales: { x: scale('verbosity', 'x'), y: scale('erosion', 'y') },
      plugins: {
        annotation: {
          clip: false,
          annotations: [
            ...regions(reference, palette),
            ...arrows.map((arrow) => arrowLine(arrow, isFew ? 1.7 : 1)),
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

const BADGE_RADIUS = 8

/** Places around a tip, the nearest first. */
const AROUND: Spot[] = Array.from({ length: 96 }, (_, step) => {
  const [distance, angle] = [BADGE_RADIUS * (2 + 2 * Math.floor(step / 8)), (step * Math.PI) / 4]
  return { x: distance * Math.cos(angle), y: -distance * Math.sin(angle) }
})

/** Ties each arrow's number in the legend to its tip. Names would not fit on a phone, and could fall on another's arrow. */
const numberArrows = (arrows: Arrow[], palette: Palette): Plugin<'line' | 'bar'> => ({
  id: 'number-arrows',
  afterDatasetsDraw: (chart) => {
    const { ctx, scales } = chart
    const tips = arrows.map(({ to }) => ({
      x: scales.x?.getPixelForValue(to.x) ?? 0,
      y: scales.y?.getPixelForValue(to.y) ?? 0,
    }))
    const taken = [...tips]
    const isFree = (spot: Spot): boolean =>
      chart.isPointInArea(spot) &&
      taken.every(({ x, y }) => Math.hypot(x - spot.x, y - spot.y) >= 2 * BADGE_RADIUS - 0.5)
    ctx.save()
    Object.assign(ctx, {
      font: `600 ${FONT_SIZE - 1}px ${palette.sans}`,
      textAlign: 'center',
      textBaseline: 'middle',
    })
    for (const [position, tip] of tips.entries()) {
      const spot = AROUND.map(({ x, y }) => ({ x: tip.x + x, y: tip.y + y })).find(isFree) ?? tip
      taken.push(spot)
      const badge = new Path2D()
      badge.arc(spot.x, spot.y, BADGE_RADIUS, 0, 2 * Math.PI)
      Object.assign(ctx, { strokeStyle: arrows[position]?.colour, fillStyle: palette.surface })
      ctx.stroke(new Path2D(`M${tip.x} ${tip.y}L${spot.x} ${spot.y}`))
      ctx.fill(badge)
      ctx.stroke(badge)
      ctx.fillStyle = palette.text
      ctx.fillText(String(position + 1), spot.x, spot.y)
    }
    ctx.restore()
  },
})
