<!-- Every score, with the raw figure behind it. -->
<script lang="ts">
  import { AXES, AXIS_NAMES, type Axis } from '../../../../core/analysis/ranking/axes.ts'
  import { VOTES_NEEDED, votesMissing } from '../../../../core/analysis/ranking/votes.ts'
  import { formatCount, formatRatio, formatSlope, signed } from '../../../../core/model/format.ts'
  import type { RankingRow, RankingView } from '../../../../server/app/ranking/ranking.ts'
  import Scroller from '../../../components/Scroller.svelte'
  import Meter from './Meter.svelte'

  /** `before` has each scan's index as it stood before the last votes. */
  const { view, before }: { view: RankingView; before: Map<number, number> | undefined } = $props()

  const UNITS: Record<Axis, string> = {
    advice: 'share of lines',
    clones: 'share of lines, across files too',
    erosion: 'share of mass',
    drift: 'verbosity and erosion slopes',
  }

  function rawOf({ figures, slopes }: RankingRow, axis: Axis): string {
    const figure = figures[axis]
    if (figure === null) return axis === 'drift' ? 'too few samples' : 'no functions'
    if (axis === 'drift') return `${formatSlope(slopes.verbosity)}, ${formatSlope(slopes.erosion)}`
    return axis === 'erosion' ? formatRatio(figure, 3) : `${formatRatio(figure * 100)}%`
  }

  const moveOf = ({ id, index }: RankingRow): number =>
    Math.round(index) - Math.round(before?.get(id) ?? index)
</script>

{#snippet heading(name: string, unit: string)}
  <th scope="col">{name}<span class="unit">{unit}</span></th>
{/snippet}

{#snippet scored(score: number | null, raw: string)}
  <td>
    <span class="entry"><span>{formatCount(score)}</span> <span class="muted small">{raw}</span></span>
    <Meter share={(score ?? 0) / 100} />
  </td>
{/snippet}

<div class="ranking">
  <Scroller label="Ranking">
    <table>
      <thead>
        <tr>
          <th scope="col" class="number place">Place</th>
          <th scope="col">Repository</th>
          {@render heading('Index', view.isBlended ? 'vote and metrics' : 'mechanical only')}
          {#each AXES as axis (axis)}{@render heading(AXIS_NAMES[axis], UNITS[axis])}{/each}
          {@render heading('Vote', view.isBlended ? 'Elo rating' : 'Elo rating, not yet in the index')}
          <th scope="col" class="number">Votes</th>
        </tr>
      </thead>
      <tbody>
        {#each view.rows as row (row.id)}
          {const move = $derived(moveOf(row))}
          <tr>
            <td class="number muted">{row.place}</td>
            <th scope="row" class="breakable">
              <a class="link" title={row.source} href="/scans/{row.id}">{row.label}</a>
            </th>
            <td>
              <span class="entry">
                <strong>{formatCount(row.index)}</strong>
                {#if move !== 0}
                  <span class={['small', move > 0 ? 'good' : 'bad']}>{signed(move)} by your votes</span>
                {/if}
              </span>
              <Meter share={row.index / 100} isStrong />
            </td>
            {#each AXES as axis (axis)}{@render scored(row.scores[axis], rawOf(row, axis))}{/each}
            {@render scored(row.vote, row.votes === 0 ? '' : row.rating.toFixed(0))}
            <td class="number">
              {formatCount(row.votes)}
              {#if votesMissing(row) > 0}<span class="muted">of {VOTES_NEEDED}</span>{/if}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </Scroller>
</div>
{#if view.rows.some(({ scores }) => Object.values(scores).includes(null))}
  <p class="muted small">
    A dash on an axis is a figure that is unknown, or that no other repository has. The other axes share its
    weight.
  </p>
{/if}

<style>
  .ranking > :global(div) {
    max-height: max(420px, 100dvh - 200px);
  }
  thead th {
    position: sticky;
    top: 0;
    background: var(--surface);
    color: var(--text);
    vertical-align: top;
  }
  .unit {
    display: block;
    color: var(--muted);
    font-weight: 400;
    white-space: normal;
  }
  .place {
    width: 1%;
  }
  tbody th {
    min-width: 110px;
  }
  td:has(.entry) {
    width: 12%;
    min-width: 108px;
  }
  .entry {
    align-items: baseline;
    white-space: nowrap;
  }
  strong {
    font-size: 15px;
  }
</style>
