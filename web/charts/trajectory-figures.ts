/** The charts of one trajectory. They share their x axis. */
import type { Sample } from '../../core/analysis/trajectory/samples.ts'
import type { Trend } from '../../core/analysis/trajectory/trend.ts'
import { sumBy } from '../../core/model/collections.ts'
import { ratio as share } from '../../core/model/counts.ts'
import { capitalised } from '../../core/model/format.ts'
import { RULERS } from '../../core/rulers/index.ts'
import {
  isRatio,
  METRIC_NAMES,
  METRICS,
  type MetricId,
  type RatioId,
} from '../../core/rulers/metrics/index.ts'
import { bandsOf } from '../../core/rulers/reference.ts'
import type { ShownAlert } from '../../core/text/alerts.ts'
import { formatCompact } from '../format.ts'
import { gutter, xOf } from './axes.ts'
import { bandAnnotations, bandLegend, ratioCeiling, ratioScales } from './bands.ts'
import type { Datum, Figure } from './figure.ts'
import { faded } from './palette.ts'
import { figureOf, type Drawing, type Layer } from './stacked-figure.ts'

/** Each flagged line belongs to the first of these that fits, so they stack up to verbosity. */
const VERBOSITY_PARTS = [
  { label: 'Clones', count: 'cloneLines', series: 0, opacity: 0.26 },
  { label: 'Advice', count: 'adviceLines', series: 3, opacity: 0.85 },
  { label: 'Counted only', count: 'countedOnlyLines', series: 5, opacity: 0.12 },
] as const

const TREND_DASH = [6, 4]

export const trajectoryFigure = (metric: MetricId, drawing: Drawing): Figure =>
  isRatio(metric) ? ratioFigure(metric, drawing) : amountFigure(metric, drawing)

function ratioFigure(ratio: RatioId, drawing: Drawing): Figure {
  const { reference, palette } = drawing
  const layers = [
    ...lineLayers(ratio, 'y', drawing),
    ...phaseLayers(ratio, drawing),
    ...(ratio === 'verbosity' && drawing.details ? [crossFileLayer(drawing), ...splitLayers(drawing)] : []),
  ]
  const bands = bandsOf(ratio, reference)
  const values = layers.flatMap(({ data }) => data.map(({ y }) => y))
  const behind = bands && {
    legend: bandLegend(reference, palette),
    annotations: bandAnnotations(bands, palette),
  }
  return figureOf(
    drawing,
    layers,
    ratioScales(bands, ratioCeiling(bands, values), reference, palette),
    behind,
  )
}

function amountFigure(metric: MetricId, drawing: Drawing): Figure {
  const { delta, unit } = METRICS[metric]
  const { axis, palette } = drawing
  const bars = (label: string, sign: number, colour: string): Layer => ({
    type: 'bar',
    label,
    data: series(drawing, ({ [delta]: change }) => (Math.sign(change ?? 0) === sign ? change : null)),
    backgroundColor: faded(colour, 0.6),
    grouped: false,
    barThickness: axis === 'date' ? 5 : undefined,
    maxBarThickness: 18,
    borderRadius: 2,
    key: { colour: faded(colour, 0.6), mark: 'area' },
  })
  const ticks = {
    maxTicksLimit: 5,
    precision: 0,
    callback: (value: string | number) => formatCompact(Number(value)),
  }
  const layers = [
    ...lineLayers(metric, 'total', drawing),
    bars(`${capitalised(unit)} added (+)`, 1, palette.series(0)),
    bars(`${capitalised(unit)} removed (−)`, -1, palette.series(1)),
  ]
  return figureOf(drawing, layers, {
    y: {
      type: 'linear',
      ...gutter('left'),
      ticks,
      border: { display: false },
      grid: { color: ({ tick }) => (tick.value === 0 ? palette.muted : palette.grid) },
    },
    total: {
      type: 'linear',
      ...gutter('right'),
      ticks,
      min: 0,
      border: { display: false },
      grid: { display: false },
    },
  })
}

const series = ({ trajectory, axis }: Drawing, read: (sample: Sample) => number | null): Datum[] =>
  trajectory.samples.map((sample) => ({ x: xOf(sample, axis), y: read(sample) }))

/** The alert marks, the line itself and its fitted trend. */
function lineLayers(metric: MetricId, yAxisID: string, drawing: Drawing): Layer[] {
  const {
    trajectory: { samples, trends },
    marked,
    palette,
  } = drawing
  const colour = isRatio(metric) ? palette.series(0) : palette.text
  const { line } = trends[metric]
  const marks = (
    label: string,
    isShown: (alert: ShownAlert) => boolean,
    markColour: string,
    pointRadius: number,
  ): Layer => {
    const opened = new Set(
      marked.filter((alert) => alert.metric === metric && isShown(alert)).map((alert) => alert.opened),
    )
    const data = series(drawing, (sample) => (opened.has(sample.index) ? sample[metric] : null))
    return {
      label,
      data,
      yAxisID,
      showLine: false,
      clip: false,
      pointStyle: 'triangle',
      pointRadius,
      backgroundColor: markColour,
      borderColor: palette.surface,
      key: { colour: markColour, mark: 'triangle' },
    }
  }
  return [
    marks('Open alert', ({ status }) => status === 'open', palette.bad, 6.5),
    marks('Past alert', ({ status }) => status !== 'open', palette.muted, 5.5),
    ...(drawing.details ? [scopeJumpLayer(metric, yAxisID, drawing)] : []),
    {
      label: isRatio(metric) ? METRIC_NAMES[metric] : `Total ${METRICS[metric].unit} (right axis)`,
      data: series(drawing, (sample) => sample[metric]),
      yAxisID,
      clip: false,
      borderColor: colour,
      borderWidth: 2,
      pointRadius: samples.map(({ isPartial }) => (isPartial ? 4 : 1.6)),
      pointBackgroundColor: samples.map(({ isPartial }) => (isPartial ? palette.surface : colour)),
      key: { colour, mark: 'line' },
    },
    {
      label: 'Trend',
      data: series(drawing, ({ progress }) => line && valueOnLine(line, progress)),
      yAxisID,
      borderColor: palette.muted,
      borderWidth: 1.3,
      borderDash: TREND_DASH,
      pointRadius: 0,
      key: { colour: palette.muted, mark: 'line', dash: TREND_DASH },
    },
  ]
}

function valueOnLine(
  { start, end, fromProgress }: NonNullable<Trend['line']>,
  progress: number,
): number | null {
  return progress < fromProgress
    ? null
    : start + ((end - start) * (progress - fromProgress)) / (1 - fromProgress)
}

/** The phases of the story, as a glow around the line. One phase alone says no more than the trend does. */
function phaseLayers(ratio: RatioId, drawing: Drawing): Layer[] {
  const { trajectory, palette } = drawing
  const phases = trajectory.phases.filter(({ metric }) => metric === ratio)
  if (phases.length < 2) return []
  return (['rising', 'falling'] as const).flatMap((way) =>
    phases
      .filter(({ direction }) => direction === way)
      .map(({ from, to }, position) => {
        const colour = faded(way === 'rising' ? palette.bad : palette.series(0), 0.22)
        return {
          label: `${capitalised(way)} phase`,
          data: series(drawing, (sample) =>
            sample.index >= from.index && sample.index <= to.index ? sample[ratio] : null,
          ),
          borderColor: colour,
          borderWidth: 9,
          borderJoinStyle: 'round',
          pointRadius: 0,
          ...(position === 0 && { key: { colour: faded(colour, 0.6), mark: 'line' } }),
        }
      }),
  )
}

function crossFileLayer(drawing: Drawing): Layer {
  const [colour, dash] = [drawing.palette.series(4), [1.5, 2.5]]
  return {
    label: 'Clones across files (not in verbosity)',
    data: series(drawing, ({ crossFileCloneLines, lines }) => share(crossFileCloneLines, lines)),
    borderColor: colour,
    borderWidth: 2,
    borderDash: dash,
    pointRadius: 0,
    key: { colour, mark: 'line', dash },
  }
}

/** Where a big folder came or went. */
function scopeJumpLayer(metric: MetricId, yAxisID: string, drawing: Drawing): Layer {
  const jumped = new Set(drawing.trajectory.scopeJumps.map(({ index }) => index))
  const colour = drawing.palette.text
  return {
    label: 'Scope jumped',
    data: series(drawing, (sample) => (jumped.has(sample.index) ? sample[metric] : null)),
    yAxisID,
    showLine: false,
    clip: false,
    pointRadius: 8,
    backgroundColor: 'transparent',
    borderColor: colour,
    key: { colour, mark: 'ring' },
  }
}

function splitLayers(drawing: Drawing): Layer[] {
  const { id, metrics } = RULERS[drawing.trajectory.ruler]
  const parts = VERBOSITY_PARTS.filter(({ count }) => id === 'paper' || count !== 'countedOnlyLines')
  return parts.map(({ label, series: hue, opacity }, position) => {
    const colour = faded(drawing.palette.series(hue), opacity)
    const linesUpTo = (sample: Sample): number =>
      sumBy(VERBOSITY_PARTS.slice(0, position + 1), ({ count }) => sample[count])
    return {
      label,
      data: series(drawing, (sample) => share(linesUpTo(sample), sample[metrics.verbosity.denominator])),
      fill: position === 0 ? 'origin' : '-1',
      backgroundColor: colour,
      borderWidth: 0,
      pointRadius: 0,
      key: { colour, mark: 'area' },
    }
  })
}
