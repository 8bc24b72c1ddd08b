import { formatSlope } from '../../core/model/format.ts'
import type { MetricId } from '../../core/rulers/metrics/index.ts'
import { AUTHORS, type Reference } from '../../core/rulers/reference.ts'
import { roundTicks } from './axes.ts'
import { referenceLine } from './bands.ts'
import { steepestFirst, type ChartedScan } from './compared-series.ts'
import type { Dataset, Figure } from './figure.ts'
import { faded, type Palette } from './palette.ts'
import { shortLabel } from './short-labels.ts'

const REFERENCE_DASHES = { human: [2, 3], agent: [7, 3] }
/** Past this, rows close up, and the axis goes on top so that it is seen without scrolling. */
const MANY_ROWS = 20

export const slopeFigureHeight = (scanCount: number): number =>
  40 + scanCount * (scanCount > MANY_ROWS ? 17 : 26)

/** Each slope with its interval, steepest first, against zero and the references. */
export function slopeFigure(
  scans: ChartedScan[],
  metric: MetricId,
  reference: Reference,
  palette: Palette,
): Figure {
  const rows = scans.map(({ label, trends }) => ({ label, ...trends[metric] })).sort(steepestFirst)
  const hasTrend = ({ verdict }: (typeof rows)[number]): boolean =>
    verdict === 'rising' || verdict === 'falling'
  const colour = palette.series(0)
  const known = reference.slopes[metric]
  const references = known ? AUTHORS.map((author) => ({ author, slope: known[author] })) : []
  const slopes: Dataset = {
    label: 'Slope',
    data: rows.map(({ slope }, row) => ({ x: slope ?? 0, y: slope === null ? null : row })),
    showLine: false,
    pointRadius: 4,
    borderWidth: 1.5,
    borderColor: colour,
    pointBackgroundColor: rows.map((row) => (hasTrend(row) ? colour : palette.surface)),
  }
  const intervals: Dataset = {
    label: '95% interval',
    data: rows.flatMap(({ low, high }, row) =>
      low === null || high === null
        ? []
        : [
            { x: low, y: row },
            { x: high, y: row },
            { x: high, y: null },
          ],
    ),
    borderColor: faded(colour, 0.5),
    borderWidth: 3,
    pointRadius: 0,
    pointHoverRadius: 0,
  }
  const describe = (row: (typeof rows)[number] | undefined): string =>
    row ? `${row.label}: ${formatSlope(row.slope)} (${formatSlope(row.low)} to ${formatSlope(row.high)})` : ''
  return {
    datasets: [slopes, intervals],
    legend: [
      { label: 'Trend', colour, mark: 'dot' },
      { label: 'No trend', colour, mark: 'ring' },
      ...references.map(({ author, slope }) => ({
        label: `${reference.names[author]} ${formatSlope(slope)}`,
        colour: palette[author],
        mark: 'line' as const,
        dash: REFERENCE_DASHES[author],
      })),
    ],
    options: {
      interaction: { mode: 'nearest', axis: 'y', intersect: false },
      scales: {
        x: {
          type: 'linear',
          grace: '4%',
          bounds: 'data',
          position: scans.length > MANY_ROWS ? 'top' : 'bottom',
          // Bound to its data, the axis would count its ticks from the lowest value and not from zero.
          afterBuildTicks: (scale) => {
            scale.ticks = roundTicks(scale.min, scale.max, 7).map((value) => ({ value }))
          },
          ticks: { maxRotation: 0 },
          grid: { display: false },
        },
        y: {
          type: 'linear',
          reverse: true,
          min: -0.6,
          max: rows.length - 0.4,
          border: { display: false },
          afterBuildTicks: (scale) => {
            scale.ticks = rows.map((_, value) => ({ value }))
          },
          ticks: {
            autoSkip: false,
            color: palette.text,
            callback: (row) => shortLabel(rows[Number(row)]?.label ?? '', rows),
          },
        },
      },
      plugins: {
        annotation: {
          annotations: [
            referenceLine('x', 0, palette.muted, []),
            ...references.map(({ author, slope }) =>
              referenceLine('x', slope, palette[author], REFERENCE_DASHES[author]),
            ),
          ],
        },
        tooltip: {
          filter: ({ datasetIndex }) => datasetIndex === 0,
          callbacks: { title: () => '', label: ({ dataIndex }) => describe(rows[dataIndex]) },
        },
      },
    },
  }
}
