import { Chart, registerables, type ChartDataset, type ChartOptions, type Plugin } from 'chart.js'
import annotation from 'chartjs-plugin-annotation'
import { revealOnCanvas } from '../hidden-characters.ts'
import type { Palette } from './palette.ts'

Chart.register(...registerables, annotation)

/** A null value is a gap. */
export interface Datum {
  x: number
  y: number | null
}

type Kind = 'line' | 'bar'
export type Dataset = ChartDataset<Kind, Datum[]>
export type Options = ChartOptions<Kind>
export type FigureChart = Chart<Kind, Datum[]>

export interface LegendEntry {
  label: string
  colour: string
  mark: 'line' | 'area' | 'triangle' | 'dot' | 'ring'
  dash?: number[]
}

/** All that it takes to draw one chart, on the page or into a PNG. */
export interface Figure {
  datasets: Dataset[]
  options: Options
  plugins?: Plugin<Kind>[]
  legend: LegendEntry[]
}

export const FONT_SIZE = 11.5

export function drawFigure(
  canvas: HTMLCanvasElement,
  { datasets, options, plugins = [] }: Figure,
  palette: Palette,
): FigureChart {
  Chart.defaults.color = palette.muted
  Chart.defaults.borderColor = palette.grid
  Object.assign(Chart.defaults.font, { family: palette.sans, size: FONT_SIZE })
  const tooltip = {
    backgroundColor: palette.text,
    titleColor: palette.surface,
    bodyColor: palette.surface,
    footerColor: palette.surface,
    padding: 10,
    displayColors: false,
    caretPadding: 8,
  }
  revealOnCanvas(canvas)
  return new Chart<Kind, Datum[]>(canvas, {
    type: 'line',
    data: { datasets },
    plugins,
    options: {
      animation: false,
      maintainAspectRatio: false,
      ...options,
      plugins: {
        legend: { display: false },
        colors: { enabled: false },
        ...options.plugins,
        tooltip: { ...tooltip, ...options.plugins?.tooltip },
      },
    },
  })
}
