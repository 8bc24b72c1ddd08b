<!-- Whether the vote is a part of the index, and what stands in its way. -->
<script lang="ts">
  import { VOTE_WEIGHT } from '../../../../core/analysis/ranking/ranking.ts'
  import { VOTES_NEEDED, votesMissing } from '../../../../core/analysis/ranking/votes.ts'
  import { formatPercent, plural } from '../../../../core/model/format.ts'
  import { namesOrCount } from '../../../../core/text/ranking.ts'
  import type { RankingView } from '../../../../server/app/ranking/ranking.ts'
  import Notice from '../../../components/Notice.svelte'

  const { view }: { view: RankingView } = $props()

  const short = $derived(view.rows.filter((row) => votesMissing(row) > 0))
  const stranded = $derived(short.filter(({ canBeDrawn }) => !canBeDrawn).map(({ label }) => label))
</script>

<p class="muted">
  {#if view.isBlended}
    <span class="tag good">Vote and metrics</span>
    The vote is {formatPercent(VOTE_WEIGHT)} of the index, and the four axes share the rest.
  {:else}
    <span class="tag">Mechanical only</span>
    The vote becomes {formatPercent(VOTE_WEIGHT)} of the index once every repository has {VOTES_NEEDED} votes. That
    takes at least {plural(view.votesToGo, 'more vote')}.
  {/if}
</p>
{#if !view.rows.some(({ canBeDrawn }) => canBeDrawn)}
  <Notice
    message="There is nothing to vote on: no two of these have functions of one language and similar size."
    hint="Compare repositories that share a language, or clear the filters."
  />
{:else if stranded.length > 0}
  <Notice
    message="No vote can reach {namesOrCount(
      stranded,
    )}: the others have no function of the same language and similar size."
    hint="Until you untick {stranded.length > 1
      ? 'them'
      : 'it'} or add a repository in that language, the index stays mechanical."
  />
{/if}

<style>
  .tag {
    margin-right: 4px;
  }
  .tag:not(.good) {
    color: var(--text);
  }
</style>
