/** What the charts of one trajectory have in common: the x axis, and the place where agents arrived. */
import type { AnnotationOptions } from 'chartjs-plugin-annotation'
import type { Reference } from '../../core/rulers/reference.ts'
import type { ShownAlert } from '../../core/text/alerts.ts'
import type { ShownTrajectory } from '../../core/text/trajectory.ts'
import { xOf, xScale, type Scale, type XAxis } from './axes.ts'
import { arrivalMark } from './bands.ts'
import type { Dataset, Figure, LegendEntry } from './figure.ts'
import type { Palette } from './palette.ts'

export interface Drawing {
  trajectory: ShownTrajectory
  axis: XAxis
  reference: Reference
  palette: Palette
  details: boolean
  /** The alerts to mark. */
  marked: ShownAlert[]
}

/** A series, and how the legend shows it. */
export type Layer = Dataset & { label: string; key?: Omit<LegendEntry, 'label'> }

export function figureOf(
  drawing: Drawing,
  layers: Layer[],
  yScales: Record<string, Scale>,
  { legend = [], annotations = [] }: { legend?: LegendEntry[]; annotations?: AnnotationOptions[] } = {},
): Figure {
  const { trajectory, axis, palette } = drawing
  const places = trajectory.samples.map((sample) => xOf(sample, axis))
  const arrivals = arrivalPlace(drawing).map((x) => arrivalMark(x, palette))
  return {
    datasets: layers,
    legend: [
      ...layers.flatMap(({ label, key, data }) =>
        key && data.some(({ y }) => y !== null) ? [{ label, ...key }] : [],
      ),
      ...legend,
      ...arrivals.map(({ key }) => key),
    ],
    options: {
      scales: { x: xScale(axis, places), ...yScales },
      plugins: { annotation: { annotations: [...annotations, ...arrivals.map(({ line }) => line)] } },
      // The page draws the pointer's place over all the charts at once.
      events: [],
    },
  }
}

/** Empty when the arrival lies outside the samples. */
function arrivalPlace({ trajectory: { agents, samples }, axis }: Drawing): number[] {
  const { arrival, arrivalIndex } = agents
  if (!arrival || arrivalIndex === null) return []
  return [axis === 'date' ? arrival.committedAtMs : (arrivalIndex - 1) / (samples.length - 1)]
}
