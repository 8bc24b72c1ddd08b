<!-- What changed since this page was last opened. -->
<script lang="ts">
  import { NEWS_STATUSES } from '../../../core/analysis/digest/digest.ts'
  import { capitalised, formatCount } from '../../../core/model/format.ts'
  import type { Site } from '../../../core/model/links.ts'
  import { whereOf } from '../../../core/text/judgement.ts'
  import type { UnseenNews } from '../../../server/app/news.ts'
  import { timeAgo } from '../../format.ts'
  import CommitLink from './CommitLink.svelte'
  import ShortList from './evidence/ShortList.svelte'
  import { reviewedHref } from './source/excerpts.ts'

  interface Props {
    news: UnseenNews
    site: Site | null | undefined
    sampleCount: number
  }

  const { news, site, sampleCount }: Props = $props()

  const FIRST_SHOWN = 3
</script>

<section class="card padded stack" aria-label="Since you last looked">
  <p>
    <strong>Since you last looked, {timeAgo(news.seenAtMs)}: {news.headline}</strong>
    <span class="muted">{news.summary}</span>
  </p>
  {#if news.items.length > 0}
    <div class="thirds small">
      {#each NEWS_STATUSES as status (status)}
        <div>
          <h3>{capitalised(status)} <span class="muted">{formatCount(news.counts[status])}</span></h3>
          <ShortList
            items={news.items.filter((item) => item.status === status)}
            first={FIRST_SHOWN}
            empty="Nothing."
          >
            {#snippet row({ message, location, cause })}
              <p class="breakable">{message}</p>
              <p class="muted breakable">
                {#if status === 'fixed'}
                  {location.path}
                {:else}
                  <a href={reviewedHref([{ ...location, index: sampleCount }])}>{whereOf(location)}</a>
                {/if}
                {#if cause}· <CommitLink {cause} {site} oncommit={undefined} /> {cause.subject}{/if}
              </p>
            {/snippet}
          </ShortList>
        </div>
      {/each}
    </div>
  {/if}
</section>

<style>
  section {
    --gap: 8px;
    padding-block: 10px;
    border-color: var(--accent);
  }
</style>
