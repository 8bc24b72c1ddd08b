<!-- Whether the metrics match the reviewers' taste: overall, axis by axis, and for which repositories not. -->
<script lang="ts">
  import { AXIS_NAMES } from '../../../../core/analysis/ranking/axes.ts'
  import { disagreementOf } from '../../../../core/analysis/ranking/disagreement.ts'
  import { formatCount } from '../../../../core/model/format.ts'
  import { agreementInWords } from '../../../../core/text/ranking.ts'
  import type { RankingView } from '../../../../server/app/ranking/ranking.ts'
  import Meter from './Meter.svelte'

  const { view }: { view: RankingView } = $props()

  const disagreement = $derived(disagreementOf(view.rows))
  const { overall, byAxis, voted, disputed } = $derived(disagreement)
  const along = (place: number): string => `${((place - 1) / (voted - 1)) * 100}%`

  function verdictOf(mechanicalPlace: number, votePlace: number): string {
    if (votePlace === mechanicalPlace) return 'same place, other neighbours'
    return votePlace < mechanicalPlace ? 'reads better than it measures' : 'measures better than it reads'
  }
</script>

<section class="stack" aria-labelledby="disagreement-title">
  <div>
    <h3 id="disagreement-title">Where the lenses disagree</h3>
    <p class="muted">
      {#if voted === 0}
        Once there are votes, this shows whether the metrics match your taste.
      {:else}
        {agreementInWords(disagreement)}
        {#if !view.isBlended}With so few votes, read it as a first hint.{/if}
      {/if}
    </p>
  </div>
  {#if overall.pairs > 0}
    <div class="columns">
      <div>
        <h4 class="muted small">Pairs that each axis orders as the vote does. Chance gives half.</h4>
        <ul class="plain lined">
          {#each byAxis as { axis, agreed, pairs } (axis)}
            <li>
              <span class="entry">
                {AXIS_NAMES[axis]}
                <span class="muted">
                  {pairs === 0 ? 'tells none apart' : `${formatCount(agreed)} of ${formatCount(pairs)}`}
                </span>
              </span>
              <Meter share={pairs === 0 ? 0 : agreed / pairs} />
            </li>
          {/each}
        </ul>
      </div>
      <div>
        <h4 class="muted small">
          Place <span class="mark"></span> by the metrics and <span class="mark vote"></span> by the vote,
          among the {voted} with votes
        </h4>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <ul class="plain lined disputed" tabindex="0" aria-label="Disputed repositories">
          {#each disputed as { row, mechanicalPlace, votePlace } (row.id)}
            <li>
              <span class="breakable">
                {row.label} <span class="muted small">{verdictOf(mechanicalPlace, votePlace)}</span>
              </span>
              <span class="places" aria-hidden="true">
                <span
                  class="gap"
                  style:left={along(Math.min(mechanicalPlace, votePlace))}
                  style:width={along(Math.abs(mechanicalPlace - votePlace) + 1)}
                ></span>
                <span class="mark" style:left={along(mechanicalPlace)}></span>
                <span class="mark vote" style:left={along(votePlace)}></span>
              </span>
              <span class="number muted small">metrics {mechanicalPlace}, vote {votePlace}</span>
            </li>
          {:else}
            <li class="muted">They disagree on none.</li>
          {/each}
        </ul>
      </div>
    </div>
  {/if}
</section>

<style>
  section {
    padding-top: 16px;
    border-top: 1px solid var(--border);
  }
  h4 {
    margin-bottom: 6px;
    font-weight: 400;
  }
  .columns {
    --columns: minmax(0, 1fr) minmax(0, 2fr);
    gap: 20px 40px;
  }
  .disputed {
    max-height: 340px;
    overflow-y: auto;
  }
  .disputed li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 130px;
    align-items: center;
    gap: 4px 16px;
  }
  .disputed li > :first-child {
    grid-column: 1 / -1;
  }
  .places {
    position: relative;
    height: 2px;
    margin-inline: 6px;
    background: var(--border);
  }
  .gap {
    position: absolute;
    height: 2px;
    background: var(--muted);
  }
  .mark {
    display: inline-block;
    width: 10px;
    height: 10px;
    border-radius: 50%;
    background: var(--series-0);
  }
  .vote {
    border-radius: 1px;
    background: var(--series-1);
    transform: rotate(45deg) scale(0.85);
  }
  .places .mark {
    position: absolute;
    translate: -5px -4px;
  }
  @media (min-width: 1100px) {
    .disputed li {
      grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) 130px;
    }
    .disputed li > :first-child {
      grid-column: auto;
    }
  }
</style>
