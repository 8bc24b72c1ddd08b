import { utcTicks } from 'd3-time'
import type { SamplePoint } from '../../core/analysis/trajectory/samples.ts'
import { formatPercent, isoDate, isoTime, signed } from '../../core/model/format.ts'
import { DAY_MS } from '../../core/select/range.ts'
import type { Options } from './figure.ts'

export const X_AXES = { progress: 'Progress', date: 'Date' }
export type XAxis = keyof typeof X_AXES

/** Several scans can also be lined up by the time since steady use of agents began in each. */
export const COMPARED_AXES = { ...X_AXES, agents: 'Since agents arrived' }
export type ComparedAxis = keyof typeof COMPARED_AXES

export const Y_AXES = { level: 'Levels', change: 'Change from the start' }
export type YAxis = keyof typeof Y_AXES

export type Scale = NonNullable<NonNullable<Options['scales']>[string]>

const PIXELS_PER_TICK = 110

export const xOf = (point: Pick<SamplePoint, 'progress' | 'axisMs'>, axis: XAxis): number =>
  axis === 'date' ? point.axisMs : point.progress

export function formatX(value: number, axis: ComparedAxis): string {
  if (axis === 'agents') return `${signed(value / DAY_MS)} d`
  return axis === 'date' ? isoDate(value) : formatPercent(value)
}

export function xRange(axis: ComparedAxis, places: number[]): { min: number; max: number } {
  if (axis === 'progress') return { min: 0, max: 1 }
  const times = [...places, ...(axis === 'agents' ? [0] : [])].sort((a, b) => a - b)
  const [min = 0, max = 0] = [times[0], times.at(-1)]
  return min === max ? { min: min - DAY_MS, max: max + DAY_MS } : { min, max }
}

function ticksOf(axis: ComparedAxis, min: number, max: number, count: number): number[] {
  if (axis === 'progress') return [0, 0.25, 0.5, 0.75, 1]
  if (axis === 'date') return utcTicks(new Date(min), new Date(max), count).map(Number)
  const days = roundTicks(min / DAY_MS, max / DAY_MS, count + 1)
  return days.filter(Number.isInteger).map((day) => day * DAY_MS)
}

/** Ticks at a step of 1, 2 or 5 times a power of ten, with at most `count` steps. */
export function roundTicks(min: number, max: number, count: number): number[] {
  const least = (max - min) / count
  const power = 10 ** Math.floor(Math.log10(least))
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10)
  const first = Math.ceil(min / step)
  return Array.from(
    { length: Math.floor(max / step) - first + 1 },
    (_, position) => (first + position) * step,
  )
}

export function xScale(axis: ComparedAxis, places: number[]): Scale {
  const { min, max } = xRange(axis, places)
  // A little room at each end, so that the first and last bars are whole.
  const margin = (max - min) * 0.015
  let ticks: number[] = []
  return {
    type: 'linear',
    min: min - margin,
    max: max + margin,
    offset: false,
    grid: { display: false, offset: false },
    afterBuildTicks: (scale) => {
      ticks = ticksOf(axis, min, max, Math.max(2, scale.maxWidth / PIXELS_PER_TICK))
      scale.ticks = (ticks.length > 0 ? ticks : [min]).map((value) => ({ value }))
    },
    ticks: {
      maxRotation: 0,
      callback: (value) => (axis === 'date' ? dateLabel(Number(value), ticks) : formatX(Number(value), axis)),
    },
  }
}

/** As short as the ticks allow: a year, a month, a day or a time. */
function dateLabel(ms: number, ticks: number[]): string {
  const allEndIn = (ending: string): boolean =>
    ticks.length > 1 && ticks.every((tick) => isoTime(tick).endsWith(ending))
  if (allEndIn('01-01T00:00:00Z')) return isoDate(ms).slice(0, 4)
  if (allEndIn('01T00:00:00Z')) return isoDate(ms).slice(0, 7)
  return isoTime(ms).endsWith('T00:00:00Z') || ticks.length < 2 ? isoDate(ms) : isoTime(ms).slice(11, 16)
}

/** Charts that are stacked on one x axis give their y axes the same widths, so that they line up. */
export const gutter = (side: 'left' | 'right'): Pick<Scale, 'position' | 'afterFit'> => ({
  position: side,
  afterFit: (scale) => {
    scale.width = side === 'left' ? 44 : 54
  },
})
