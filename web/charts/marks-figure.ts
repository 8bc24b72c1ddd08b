import { markedShare } from '../../core/analysis/agents/incoming.ts'
import { consecutivePairs } from '../../core/model/collections.ts'
import { formatPercent } from '../../core/model/format.ts'
import { gutter, xOf } from './axes.ts'
import type { Figure } from './figure.ts'
import { faded } from './palette.ts'
import { figureOf, type Drawing, type Layer } from './stacked-figure.ts'

/** Each segment's share of agent-marked commits, as a step from one sample to the next. */
export function marksFigure(drawing: Drawing): Figure {
  const { trajectory, axis, palette } = drawing
  const [line, fill] = [palette.series(5), faded(palette.series(5), 0.3)]
  const shares: Layer = {
    label: 'Share of the commits in each segment',
    data: consecutivePairs(trajectory.samples).flatMap(([before, after]) =>
      [before, after].map((end) => ({ x: xOf(end, axis), y: after.marks ? markedShare(after.marks) : null })),
    ),
    fill: 'origin',
    clip: false,
    backgroundColor: fill,
    borderColor: line,
    borderWidth: 1.5,
    pointRadius: 0,
    key: { colour: fill, mark: 'area' },
  }
  const hidden = { display: false }
  return figureOf(drawing, [shares], {
    y: {
      type: 'linear',
      min: 0,
      max: 1,
      ...gutter('left'),
      border: hidden,
      ticks: { stepSize: 0.5, padding: 0, callback: (share) => formatPercent(Number(share)) },
    },
    // Empty, but it keeps this chart as wide as those above it.
    spare: { type: 'linear', ...gutter('right'), border: hidden, grid: hidden, ticks: hidden },
  })
}
