import type { LegendItem } from 'chart.js'
import { drawFigure, type Figure, type LegendEntry } from './figure.ts'
import type { Palette } from './palette.ts'

const WIDTH = 1100
const LEAST_HEIGHT = 480
const FRAME_HEIGHT = 110
const SCALE = 2
const POINT_STYLES = {
  line: 'line',
  area: 'rect',
  triangle: 'triangle',
  dot: 'circle',
  ring: 'circle',
} as const

/** Draws the chart again with its title and legend inside, so that the picture stands alone. */
export function downloadFigure(title: string, figure: Figure, palette: Palette, height: number): void {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: WIDTH,
    height: Math.max(height + FRAME_HEIGHT, LEAST_HEIGHT),
  })
  const legendItem = ({ label, colour, mark, dash }: LegendEntry): LegendItem => ({
    text: label,
    fontColor: palette.muted,
    fillStyle: mark === 'ring' ? palette.surface : colour,
    strokeStyle: colour,
    lineWidth: mark === 'line' || mark === 'ring' ? 2 : 0,
    lineDash: dash,
    pointStyle: POINT_STYLES[mark],
  })
  const options: Figure['options'] = {
    ...figure.options,
    responsive: false,
    devicePixelRatio: SCALE,
    layout: { padding: 20 },
    plugins: {
      ...figure.options.plugins,
      title: {
        display: true,
        text: title,
        align: 'start',
        color: palette.text,
        font: { size: 16 },
        padding: { bottom: 16 },
      },
      legend: {
        position: 'bottom',
        labels: { usePointStyle: true, generateLabels: () => figure.legend.map(legendItem) },
      },
    },
  }
  const chart = drawFigure(canvas, { ...figure, options }, palette)
  save(title, canvas, canvas.width, canvas.height, palette)
  chart.destroy()
}

/** The SVG must carry its colours and fonts as attributes, since no style sheet comes with it. */
export async function downloadSvg(title: string, svg: SVGSVGElement, palette: Palette): Promise<void> {
  const image = new Image()
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`
  await image.decode()
  save(title, image, image.width * SCALE, image.height * SCALE, palette)
}

function save(
  title: string,
  picture: CanvasImageSource,
  width: number,
  height: number,
  palette: Palette,
): void {
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const context = canvas.getContext('2d')
  if (!context) return
  context.fillStyle = palette.surface
  context.fillRect(0, 0, width, height)
  context.drawImage(picture, 0, 0, width, height)
  const download = `${title.toLowerCase().replace(/[^\p{L}\d]+/gu, '-')}.png`
  Object.assign(document.createElement('a'), { href: canvas.toDataURL('image/png'), download }).click()
}
