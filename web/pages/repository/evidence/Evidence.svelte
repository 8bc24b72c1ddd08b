<!-- What lies behind the charts, one tab at a time, for the chosen sample or span. -->
<script lang="ts">
  import { commitsWithin } from '../../../../core/analysis/ledger/culprits.ts'
  import { plural, shortCommit, whenOf } from '../../../../core/model/format.ts'
  import { commitUrl, compareUrl } from '../../../../core/model/links.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import DownloadLink from '../../../components/DownloadLink.svelte'
  import Segmented from '../../../components/Segmented.svelte'
  import { exportUrl } from '../../../state/api.ts'
  import { choice, setParams } from '../../../state/router.svelte.ts'
  import Commits from '../ledger/Commits.svelte'
  import { viewOf } from '../scan-request.ts'
  import { stepTo, type Selection } from '../selection.ts'
  import Folders from './Folders.svelte'
  import ReviewQueue from './ReviewQueue.svelte'
  import SampleTable from './SampleTable.svelte'
  import Unscored from './Unscored.svelte'
  import WhatChanged from './WhatChanged.svelte'

  interface Props {
    page: ScanView
    selection: Selection | undefined
    onselect: (selection: Selection | undefined) => void
    onfind: (selection: Selection) => void
  }

  const { page, selection, onselect, onfind }: Props = $props()

  const TABS = {
    changes: 'What changed',
    queue: 'Review queue',
    folders: 'Map',
    commits: 'Commits',
    samples: 'Samples',
    // This one is reached from the page's menu.
    unscored: 'Left out',
  }

  const { scan, trajectory } = $derived(page)
  const { samples } = $derived(trajectory)
  const tab = $derived(choice('tab', TABS, 'changes'))
  const offered = $derived(
    Object.fromEntries(
      Object.entries(TABS).filter(
        ([name]) => (name !== 'unscored' || tab === name) && (name !== 'commits' || scan.head),
      ),
    ),
  )
  const { from, to } = $derived(selection ?? stepTo(samples.length))
  const [first, last] = $derived([samples[from - 1], samples[to - 1]])
  const hasEnds = $derived(tab === 'changes' || tab === 'commits')
  const isSpan = $derived(hasEnds && from < to)
  const commits = $derived(commitsWithin(samples, from, to))
  const { site } = $derived(scan.facts)
</script>

{#snippet picker(label: string, value: number, choose: (index: number) => Selection)}
  <select
    class="field"
    aria-label={label}
    {value}
    onchange={({ currentTarget }) => onselect(choose(Number(currentTarget.value)))}
  >
    {#each samples as sample (sample.index)}
      <option value={sample.index}>{sample.index} · {whenOf(sample)}</option>
    {/each}
  </select>
{/snippet}

<section id="evidence" class="card padded stack" aria-label="Evidence" tabindex="-1">
  <div class="row spread">
    <Segmented
      label="Evidence"
      options={offered}
      value={tab}
      onchange={(chosen) => setParams({ tab: chosen })}
    />
    {#if tab === 'samples'}
      <DownloadLink label="CSV for Excel" href={exportUrl([scan.id], viewOf(page), { bom: 'true' })} />
    {:else if first && last && (selection || tab !== 'commits')}
      <div class="row muted small">
        {#if hasEnds}
          {@render picker('From sample', from, (index) => ({ from: index, to: Math.max(to, index) }))} to
          {@render picker('To sample', to, (index) => (index > from ? { from, to: index } : stepTo(index)))}
        {:else}
          At sample {@render picker('At sample', to, stepTo)}
        {/if}
        {const label = $derived(isSpan ? plural(commits, 'commit') : shortCommit(last.commit))}
        {#if site}
          <a
            href={isSpan ? compareUrl(site, first.commit, last.commit) : commitUrl(site, last.commit)}
            target="_blank"
            rel="noreferrer"
          >
            {label} on {site.host}
          </a>
        {:else if scan.head}{label}{/if}
        {#if isSpan && tab === 'changes' && scan.head}
          <button class="button" onclick={() => onfind({ from, to })}>Find the commits</button>
        {/if}
      </div>
    {/if}
  </div>
  {#if tab === 'changes'}
    <WhatChanged {page} {from} {to} />
  {:else if tab === 'queue'}
    <ReviewQueue {page} index={to} />
  {:else if tab === 'folders'}
    <Folders {page} index={to} />
  {:else if tab === 'commits'}
    <Commits {page} {selection} {onselect} {onfind} />
  {:else if tab === 'unscored'}
    <Unscored {page} index={to} />
  {:else}
    <SampleTable {samples} {site} {selection} {onselect} />
  {/if}
</section>

<style>
  section {
    min-height: 320px;
    outline: none;
  }
  select {
    color: var(--text);
  }
</style>
