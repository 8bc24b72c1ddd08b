<!-- The index of a comparison: the ranking, the way into the blind vote, and where the two lenses differ. -->
<script lang="ts">
  import { RULERS } from '../../../../core/rulers/index.ts'
  import { MIN_REPOSITORIES } from '../../../../core/analysis/ranking/ranking.ts'
  import { plural } from '../../../../core/model/format.ts'
  import { namesOrCount, standingsInWords } from '../../../../core/text/ranking.ts'
  import DownloadLink from '../../../components/DownloadLink.svelte'
  import Loaded from '../../../components/Loaded.svelte'
  import Notice from '../../../components/Notice.svelte'
  import { answer, api } from '../../../state/api.ts'
  import { jobs } from '../../../state/jobs.svelte.ts'
  import { Resource } from '../../../state/resource.svelte.ts'
  import Disagreement from './Disagreement.svelte'
  import RankingTable from './RankingTable.svelte'
  import VoteDialog from './VoteDialog.svelte'
  import VoteStatus from './VoteStatus.svelte'

  /** `query` is the comparison's scans and filters. */
  const { query, forExcel }: { query: { scans: string }; forExcel: boolean } = $props()

  const ranking = new Resource(
    () => answer(api.ranking.$get({ query })),
    () => jobs.revision,
  )
  const rows = $derived(ranking.value?.rows ?? [])
  let isVoting = $state(false)
  let beforeVoting = $state.raw<{ query: object; indexes: Map<number, number> }>()

  function startVoting(): void {
    beforeVoting = { query, indexes: new Map(rows.map(({ id, index }) => [id, index])) }
    isVoting = true
  }

  // Not after each vote: a rating that moved would tell whose function it was.
  function stopVoting(): void {
    isVoting = false
    ranking.reload()
  }
</script>

<section id="index" class="card padded stack" aria-labelledby="index-title">
  <div class="row spread">
    <div>
      <h2 id="index-title">Index</h2>
      <p class="muted small">
        From 0 to 100 among these repositories alone, by four mechanical axes and a blind vote. Higher is
        cleaner. {#if ranking.value}It goes by {RULERS[ranking.value.ruler].name}.{/if}
      </p>
    </div>
    <div class="row">
      {#if ranking.value?.logged}
        <DownloadLink label="Votes CSV" href="/api/ranking/votes{forExcel ? '?bom=true' : ''}" />
      {/if}
      {#if rows.some(({ canBeDrawn }) => canBeDrawn)}
        <button class="button primary" onclick={startVoting}>Vote blind</button>
      {/if}
    </div>
  </div>
  <Loaded resource={ranking}>
    {#snippet children(view)}
      {#if view.rows.length === 0}
        <div>
          <h3>It takes {MIN_REPOSITORIES} repositories to rank</h3>
          <p class="muted breakable">
            {#if view.repeats.length > 0}Scans of one repository count as one.{/if}
            {#if view.unscored.length > 0}
              The filters leave no code in {namesOrCount(view.unscored)}. Clear them, or add
            {:else}
              Add
            {/if}
            another repository to the comparison.
          </p>
        </div>
      {:else}
        <p class="answer breakable">{standingsInWords(view.rows)}</p>
        <VoteStatus {view} />
        {#if view.repeats.length > 0}
          <Notice
            message="{plural(view.repeats.length, 'scan')} left out: {namesOrCount(view.repeats)}."
            hint="A repository is ranked once, by the first of its scans that you ticked."
          />
        {/if}
        {#if view.unscored.length > 0}
          <Notice
            message="There is no code to rank in {namesOrCount(view.unscored)}."
            hint="The filters may have left all of it out."
          />
        {/if}
        <RankingTable {view} before={beforeVoting?.query === query ? beforeVoting.indexes : undefined} />
        <Disagreement {view} />
      {/if}
    {/snippet}
  </Loaded>
</section>

{#if isVoting}<VoteDialog {query} onclose={stopVoting} />{/if}

<style>
  section {
    scroll-margin-top: 72px;
  }
  .answer {
    font-size: 15px;
    font-weight: 600;
  }
</style>
