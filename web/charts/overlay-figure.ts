import { formatCount } from '../../core/model/format.ts'
import { isRatio } from '../../core/rulers/metrics/index.ts'
import { formatCompact } from '../format.ts'
import { formatX, xScale, type Scale } from './axes.ts'
import {
  arrivalMark,
  bandAnnotations,
  bandLegend,
  ratioCeiling,
  ratioScales,
  referenceLine,
} from './bands.ts'
import { bandsBehind, dataOf, formatValue, isLogarithmic, type Alignment } from './compared-series.ts'
import type { Dataset, Figure } from './figure.ts'
import type { Palette } from './palette.ts'

/** Colour never works alone. */
const DASHES = [[], [7, 3], [2, 2], [9, 3, 2, 3], [4, 4], [12, 3]]

/** Green and orange are left to the human and agent means. Past six, the colours return with other dashes. */
export function strokeOf(position: number, palette: Palette): { colour: string; dash: number[] } {
  const colours = [...[0, 3, 4, 5].map(palette.series), palette.text, palette.muted]
  const round = Math.floor(position / colours.length)
  return {
    colour: colours[position % colours.length] ?? palette.text,
    dash: DASHES[(position + round) % DASHES.length] ?? [],
  }
}

/** A few scans on one chart. */
export function overlayFigure(alignment: Alignment, palette: Palette): Figure {
  const { scans, x, y, reference } = alignment
  const datasets = scans.map((scan, position): Dataset => {
    const { colour, dash } = strokeOf(position, palette)
    const pointRadius = scan.courses.seconds.length < 3 ? 3 : 0
    return {
      label: scan.label,
      data: dataOf(scan, alignment),
      borderColor: colour,
      backgroundColor: colour,
      borderDash: dash,
      borderWidth: 2,
      pointRadius,
    }
  })
  const bands = bandsBehind(alignment)
  const values = datasets.flatMap(({ data }) => data.map((datum) => datum.y))
  const yScales = bands
    ? ratioScales(bands, ratioCeiling(bands, values), reference, palette)
    : { y: plainScale(alignment) }
  const zeroLine = y === 'change' ? [referenceLine('y', 0, palette.muted, [])] : []
  const arrivals = x === 'agents' ? [arrivalMark(0, palette)] : []
  return {
    datasets,
    legend: [
      ...datasets.flatMap(({ label = '', data }, position) =>
        data.length > 0 ? { label, mark: 'line' as const, ...strokeOf(position, palette) } : [],
      ),
      ...arrivals.map(({ key }) => key),
      ...(bands ? bandLegend(reference, palette) : []),
    ],
    options: {
      interaction: { mode: 'nearest', intersect: false },
      scales: {
        x: xScale(
          x,
          datasets.flatMap(({ data }) => data.map((datum) => datum.x)),
        ),
        ...yScales,
      },
      plugins: {
        annotation: {
          annotations: [
            ...(bands ? bandAnnotations(bands, palette) : zeroLine),
            ...arrivals.map(({ line }) => line),
          ],
        },
        tooltip: {
          callbacks: {
            title: ([item]) => formatX(item?.parsed.x ?? 0, x),
            label: ({ dataset, parsed }) => `${dataset.label}: ${formatValue(parsed.y, alignment)}`,
          },
        },
      },
    },
  }
}

function plainScale(alignment: Alignment): Scale {
  const border = { display: false }
  const callback = (value: string | number): string => formatCompact(Number(value))
  if (!isLogarithmic(alignment))
    return {
      type: 'linear',
      border,
      ticks: {
        maxTicksLimit: 6,
        ...(!isRatio(alignment.metric) && { precision: 0, callback: (value) => formatCount(Number(value)) }),
      },
    }
  return {
    type: 'logarithmic',
    border,
    ticks: { callback },
    afterBuildTicks: (scale) => {
      const round = scale.ticks.filter(({ value }) => /^[13]0*$/.test(String(Math.round(value))))
      if (round.length > 1) scale.ticks = round
    },
  }
}
