<!-- One small chart for each scan, on shared axes. It is a single SVG, so that a hundred stay quick. -->
<script lang="ts">
  import { formatSlope } from '../../core/model/format.ts'
  import { isRatio } from '../../core/rulers/metrics/index.ts'
  import { AUTHORS } from '../../core/rulers/reference.ts'
  import { formatCompact } from '../format.ts'
  import { formatX, xRange } from './axes.ts'
  import { arrivalMark, bandColour, bandLegend, ratioCeiling } from './bands.ts'
  import {
    bandsBehind,
    dataOf,
    formatValue,
    isLogarithmic,
    steepestFirst,
    titleOf,
    type Alignment,
  } from './compared-series.ts'
  import Legend from './Legend.svelte'
  import { linePath } from './line-path.ts'
  import { currentPalette } from './palette.ts'
  import { downloadSvg } from './png.ts'
  import { shortLabel } from './short-labels.ts'

  const { caption, ...alignment }: Alignment & { caption: string } = $props()

  const AXIS_WIDTH = 42
  const CAPTION_HEIGHT = 26
  const LEAST_WIDTH = 150
  const GAP = 16
  /** The heights of a cell's three parts. */
  const [HEAD, PLOT, FOOT] = [36, 96, 30]
  const CELL_HEIGHT = HEAD + PLOT + FOOT
  const CHARACTER_WIDTH = 8
  const ARROWS = { rising: '↗', falling: '↘', 'no-trend': '→', 'too-few': '' }

  const { scans, metric, x, y, reference } = $derived(alignment)
  const palette = $derived(currentPalette())
  const arrivalKey = $derived(arrivalMark(0, palette).key)
  let width = $state(0)
  let svg = $state<SVGSVGElement>()

  const cells = $derived(
    scans
      .map((scan) => ({ label: scan.label, trend: scan.trends[metric], data: dataOf(scan, alignment) }))
      .filter(({ data }) => data.length > 0)
      .sort((a, b) => steepestFirst(a.trend, b.trend)),
  )
  const bands = $derived(bandsBehind(alignment))
  const title = $derived(titleOf(alignment))
  const legend = $derived([
    ...(x === 'agents' ? [arrivalKey] : []),
    ...(bands ? bandLegend(reference, palette) : []),
  ])

  const across = $derived(
    xRange(
      x,
      cells.flatMap(({ data }) => data.map((datum) => datum.x)),
    ),
  )
  const [low, high] = $derived.by(() => {
    const values = cells.flatMap(({ data }) => data.flatMap((datum) => datum.y ?? [])).sort((a, b) => a - b)
    if (bands) return [0, ratioCeiling(bands, values)]
    const [least = 1, most = 1] = [values[0], values.at(-1)]
    return [least, most === least ? least + 1 : most]
  })

  // As few rows as fit, filled evenly, and wider until there are many.
  const fitting = $derived(Math.max(Math.floor((width - AXIS_WIDTH + GAP) / (LEAST_WIDTH + GAP)), 1))
  const rows = $derived(Math.ceil(cells.length / Math.min(fitting, cells.length > 24 ? 7 : 5)))
  const columns = $derived(Math.ceil(cells.length / rows))
  const cellWidth = $derived(Math.max((width - AXIS_WIDTH + GAP) / columns - GAP, 1))

  const isLog = $derived(isLogarithmic(alignment))
  const scaled = (value: number): number => (isLog ? Math.log(value) : value)
  const yOf = (value: number): number =>
    HEAD + PLOT * (1 - (scaled(value) - scaled(low)) / (scaled(high) - scaled(low)))
  const xOf = (value: number): number => (cellWidth * (value - across.min)) / (across.max - across.min)
  const tickOf = (value: number): string => (isRatio(metric) ? value.toFixed(2) : formatCompact(value))
</script>

<div>
  <div bind:clientWidth={width}>
    <svg
      bind:this={svg}
      {width}
      height={CAPTION_HEIGHT + rows * CELL_HEIGHT}
      role="img"
      aria-label="{title}, for each scan. The table has its figures."
      font-family={palette.sans}
      font-size="11"
      fill={palette.muted}
    >
      <text y="12" font-size="12.5">{title}. Steepest first, on shared axes.</text>
      {#each cells as { label, trend, data }, position (position)}
        {const column = $derived(position % columns)}
        <g
          transform="translate({AXIS_WIDTH + column * (cellWidth + GAP)} {CAPTION_HEIGHT +
            Math.floor(position / columns) * CELL_HEIGHT})"
        >
          <title>{label}</title>
          <text y="12" font-size="12.5" font-weight="600" fill={palette.text}>
            {shortLabel(label, cells, Math.floor(cellWidth / CHARACTER_WIDTH))}
          </text>
          <text y="28">{formatValue(data.at(-1)?.y ?? null, alignment)} last</text>
          <text
            y="28"
            x={cellWidth}
            text-anchor="end"
            fill={trend.verdict === 'rising' && isRatio(metric) ? palette.bad : palette.muted}
          >
            {ARROWS[trend.verdict]}
            {formatSlope(trend.slope)}
          </text>
          <rect y={HEAD} width={cellWidth} height={PLOT} fill="none" stroke={palette.border} />
          {#if bands}
            {#each AUTHORS as author (author)}
              {const band = $derived(bands[author])}
              <rect
                y={yOf(band.high)}
                width={cellWidth}
                height={yOf(band.low) - yOf(band.high)}
                fill={bandColour(author, palette)}
              />
              <path
                d="M0 {yOf(band.mean)}h{cellWidth}"
                stroke={palette[author]}
                stroke-opacity="0.6"
                stroke-dasharray="2 3"
              />
            {/each}
          {:else if y === 'change'}
            <path d="M0 {yOf(0)}h{cellWidth}" stroke={palette.muted} stroke-dasharray="2 3" />
          {/if}
          {#if x === 'agents'}
            <path
              d="M{xOf(0)} {HEAD}v{PLOT}"
              stroke={palette.text}
              stroke-dasharray={arrivalKey.dash?.join(' ')}
            />
          {/if}
          <path
            d={linePath(
              data.map((datum) => ({ x: xOf(datum.x), y: datum.y === null ? null : yOf(datum.y) })),
            )}
            fill="none"
            stroke={palette.series(0)}
            stroke-width="1.8"
            stroke-linejoin="round"
            stroke-linecap="round"
          />
          {#if column === 0}
            <text x="-6" y={HEAD + 8} text-anchor="end">{tickOf(high)}</text>
            <text x="-6" y={HEAD + PLOT} text-anchor="end">{tickOf(low)}</text>
          {/if}
          {#if position >= cells.length - columns}
            <text y={HEAD + PLOT + 14}>{formatX(across.min, x)}</text>
            <text y={HEAD + PLOT + 14} x={cellWidth} text-anchor="end">
              {formatX(across.max, x)}
            </text>
          {/if}
        </g>
      {/each}
    </svg>
  </div>
  <Legend
    entries={legend}
    {title}
    ondownload={() => svg && downloadSvg({ title, caption, legend }, svg, palette)}
  />
</div>
