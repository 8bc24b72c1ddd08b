<script lang="ts">
  import { linePath } from '../charts/line-path.ts'

  interface Props {
    values: (number | null)[]
    /** The least height of the scale, so that a wobble does not look like a climb. */
    leastSpan?: number
    width?: number
    height?: number
  }

  const { values, leastSpan = 0, width = 88, height = 28 }: Props = $props()

  const MARGIN = 3

  const path = $derived.by(() => {
    const known = values.filter((value) => value !== null)
    const [low, high] = [Math.min(...known), Math.max(...known)]
    const span = Math.max(high - low, leastSpan) || 1
    return linePath(
      values.map((value, position) => ({
        x: MARGIN + (position / Math.max(values.length - 1, 1)) * (width - 2 * MARGIN),
        y: value === null ? null : height / 2 - ((value - (low + high) / 2) / span) * (height - 2 * MARGIN),
      })),
    )
  })
</script>

<svg {width} {height} aria-hidden="true"><path d={path} /></svg>

<style>
  svg {
    flex: none;
    vertical-align: middle;
    fill: none;
    stroke: var(--series-0);
    stroke-width: 1.6;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
