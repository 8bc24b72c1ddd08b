import type { LegendItem } from 'chart.js'
import { slugOf } from '../../core/model/format.ts'
import { drawFigure, FONT_SIZE, type Figure, type LegendEntry } from './figure.ts'
import type { Palette } from './palette.ts'

const WIDTH = 1100
const LEAST_HEIGHT = 480
const FRAME_HEIGHT = 110
const FOOT_HEIGHT = 40
const SCALE = 2
const POINT_STYLES = {
  line: 'line',
  area: 'rect',
  triangle: 'triangle',
  dot: 'circle',
  ring: 'circle',
} as const

/** What a picture says of itself. */
interface Words {
  title: string
  caption: string
}

/** Draws the chart again with its title and legend inside, so that the picture stands alone. */
export function downloadFigure(words: Words, figure: Figure, palette: Palette, height: number): void {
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
        text: words.title,
        align: 'start',
        color: palette.text,
        font: { size: 16 },
        padding: 0,
      },
      subtitle: { display: true, text: words.caption, align: 'start', padding: { top: 4, bottom: 16 } },
      legend: {
        position: 'bottom',
        labels: { usePointStyle: true, generateLabels: () => figure.legend.map(legendItem) },
      },
    },
  }
  const chart = drawFigure(canvas, { ...figure, options }, palette)
  save(words, canvas, palette)
  chart.destroy()
}

/** The SVG must carry its colours and fonts as attributes, since no style sheet comes with it. */
export async function downloadSvg(
  words: Words & { legend: LegendEntry[] },
  svg: SVGSVGElement,
  palette: Palette,
): Promise<void> {
  const image = new Image()
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`
  await image.decode()
  const [width, height] = [image.width * SCALE, (image.height + FOOT_HEIGHT) * SCALE]
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const context = canvas.getContext('2d')
  if (!context) return
  context.scale(SCALE, SCALE)
  context.drawImage(image, 0, 0)
  context.font = `${FONT_SIZE}px ${palette.sans}`
  let left = 0
  for (const { label, colour } of words.legend) {
    context.fillStyle = colour
    context.fillRect(left, image.height, 10, 10)
    context.fillStyle = palette.muted
    context.fillText(label, left + 14, image.height + 9)
    left += context.measureText(label).width + 30
  }
  context.fillStyle = palette.muted
  context.fillText(words.caption, 0, image.height + 30)
  save(words, canvas, palette)
}

function save({ title, caption }: Words, canvas: HTMLCanvasElement, palette: Palette): void {
  const context = canvas.getContext('2d')
  if (!context) return
  Object.assign(context, { globalCompositeOperation: 'destination-over', fillStyle: palette.surface })
  context.fillRect(0, 0, canvas.width, canvas.height)
  const download = `${slugOf(`${title} ${caption}`)}.png`
  Object.assign(document.createElement('a'), { href: canvas.toDataURL('image/png'), download }).click()
}
