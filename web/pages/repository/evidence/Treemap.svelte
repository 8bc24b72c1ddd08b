<!-- A folder as tiles, sized by lines. The table below it offers the same to a keyboard and a screen reader. -->
<script lang="ts">
  import { hierarchy, treemap } from 'd3-hierarchy'
  import type { Tile } from '../../../../core/analysis/trajectory/map.ts'
  import { formatCount, formatRatio, plural } from '../../../../core/model/format.ts'

  interface Props {
    root: Tile
    colour: 'erosion' | 'verbosity' | 'edits'
    hrefOf: (tile: Tile) => string
  }

  const { root, colour, hrefOf }: Props = $props()

  const HEIGHT = 420
  const TITLE_HEIGHT = 18
  const LEAST_NAMED = { width: 44, height: 17 }
  /** The values at which a tile has its full colour. */
  const FULL = { erosion: 0.8, verbosity: 0.4 }

  let width = $state(0)
  const nodes = $derived(
    treemap<Tile>()
      .size([width, HEIGHT])
      .round(true)
      .paddingInner(2)
      .paddingOuter(({ depth }) => (depth === 0 ? 0 : 2))
      .paddingTop(({ depth, y0, y1 }) => (depth === 0 || y1 - y0 < 2 * TITLE_HEIGHT ? 0 : TITLE_HEIGHT))(
        hierarchy(root).sum(({ children, lines }) => (children ? 0 : lines)),
      )
      .descendants()
      .slice(1),
  )
  const full = $derived(
    colour === 'edits'
      ? Math.max(...nodes.map(({ data }) => (data.children ? 0 : data.edits)), 1)
      : FULL[colour],
  )
  const describe = ({ path, lines, erosion, verbosity, edits }: Tile): string =>
    `${path}\n${plural(lines, 'line')}, erosion ${formatRatio(erosion)}, verbosity ${formatRatio(verbosity)}${edits > 0 ? `, ${plural(edits, 'edit')} in the last year` : ''}`
</script>

<div class="map" style:height="{HEIGHT}px" aria-hidden="true" bind:clientWidth={width}>
  {#each nodes as { data, parent, x0, x1, y0, y1 } (data.path)}
    {const name = $derived(data.path.slice(parent?.data.path ? parent.data.path.length + 1 : 0))}
    <a
      class={['truncated', { open: data.children }]}
      href={hrefOf(data)}
      title={describe(data)}
      tabindex="-1"
      style:left="{x0}px"
      style:top="{y0}px"
      style:width="{x1 - x0}px"
      style:height="{y1 - y0}px"
      style:--heat={Math.min((data[colour] ?? 0) / full, 1)}
    >
      {#if x1 - x0 >= LEAST_NAMED.width && y1 - y0 >= LEAST_NAMED.height}{name}{data.isFile ? '' : '/'}{/if}
    </a>
  {/each}
</div>
<p class="bar muted small">
  Sized by lines. 0 <span class="scale"></span>
  {colour === 'edits' ? `${formatCount(full)} edits in the last year` : `${formatRatio(full, 1)} or more`}
</p>

<style>
  .map {
    position: relative;
    overflow: hidden;
  }
  .map,
  p {
    --cold: var(--border);
    --hot: color-mix(in oklab, var(--series-1) 57%, var(--surface));
  }
  a {
    position: absolute;
    border-radius: 3px;
    background: color-mix(in oklab, var(--hot) calc(var(--heat) * 100%), var(--cold));
    color: var(--text);
    font-size: 11.5px;
    text-decoration: none;
    text-indent: 4px;
  }
  a.open {
    background: none;
    box-shadow: inset 0 0 0 1px var(--border-strong);
    font-weight: 600;
  }
  a:hover {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  .scale {
    width: 80px;
    height: 8px;
    border-radius: 4px;
    background: linear-gradient(in oklab to right, var(--cold), var(--hot));
  }
</style>
