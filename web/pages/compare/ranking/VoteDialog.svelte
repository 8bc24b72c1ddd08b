<!-- The blind vote: one pair after another, until the dialog is closed. -->
<script lang="ts">
  import { MASK } from '../../../../core/analysis/ranking/blind.ts'
  import { MIN_READING_MS, type Choice } from '../../../../core/analysis/ranking/votes.ts'
  import { plural } from '../../../../core/model/format.ts'
  import Dialog from '../../../components/Dialog.svelte'
  import Notice from '../../../components/Notice.svelte'
  import { isBrowserShortcut } from '../../../shortcuts.ts'
  import { answer, api } from '../../../state/api.ts'
  import { Action, Resource } from '../../../state/resource.svelte.ts'
  import CodePair from './CodePair.svelte'

  const { query, onclose }: { query: { scans: string }; onclose: () => void } = $props()

  const OPTIONS: { choice: Choice; label: string; hint: string; keys: string[] }[] = [
    { choice: 'left', label: 'First is sloppier', hint: '←', keys: ['ArrowLeft', '1'] },
    { choice: 'both', label: 'Both are', hint: 'B', keys: ['B', 'b'] },
    { choice: 'skip', label: 'Skip', hint: 'S', keys: ['S', 's'] },
    { choice: 'right', label: 'Second is sloppier', hint: '→', keys: ['ArrowRight', '2'] },
  ]
  const TOO_QUICK = `That took under ${MIN_READING_MS / 1000} seconds, so it does not count.`

  const served = new Resource(async () => {
    // Loaded first, since the server's clock runs from the moment that it serves the pair.
    const { highlight } = await import('../../../components/highlight.ts')
    const { left, right, ...pair } = await answer(api.ranking.pairs.$post({ query }))
    return { ...pair, left: highlight(left, pair.language, ''), right: highlight(right, pair.language, '') }
  })
  const casting = new Action()
  const isWaiting = $derived(served.isLoading || casting.isBusy)
  let counted = $state(0)
  let outcome = $state(`A vote counts after ${MIN_READING_MS / 1000} seconds of reading.`)

  async function cast(sloppier: Choice): Promise<void> {
    const pair = served.value?.pair
    if (pair === undefined || isWaiting) return
    await casting.run(async () => {
      const receipt = await answer(api.ranking.votes.$post({ json: { pair, sloppier } }))
      if (receipt.counted) outcome = `${plural(++counted, 'vote')} counted.`
      else outcome = sloppier === 'skip' ? 'Skipped.' : TOO_QUICK
      served.reload()
    })
  }

  function next(): void {
    casting.problem = undefined
    served.reload()
  }

  function onkeydown(event: KeyboardEvent): void {
    const option = OPTIONS.find(({ keys }) => keys.includes(event.key))
    if (!option || event.repeat || isBrowserShortcut(event)) return
    event.preventDefault()
    void cast(option.choice)
  }
</script>

<svelte:window {onkeydown} />

<Dialog title="Which is sloppier?" width="1560px" {onclose}>
  {const problem = $derived(served.problem ?? casting.problem)}
  {#if problem}
    <Notice tone="error" {...problem}><button class="button" onclick={next}>Next pair</button></Notice>
  {/if}
  {#if !served.problem}
    <CodePair pair={served.value} {isWaiting} />
    <div class="ballot">
      {#each OPTIONS as { choice, label, hint, keys } (choice)}
        <button class={['button', choice]} aria-keyshortcuts={keys[0]} onclick={() => cast(choice)}>
          {label} <kbd aria-hidden="true">{hint}</kbd>
        </button>
      {/each}
    </div>
    <div class="row spread small">
      <p role="status" class={{ bad: outcome === TOO_QUICK }}>
        {outcome}
        {#if served.value}
          <span class="muted">
            {served.value.votesToGo === 0
              ? 'The vote is a part of the index.'
              : `At least ${served.value.votesToGo} more until the vote joins the index.`}
          </span>
        {/if}
      </p>
      <p class="muted">Project names read as <code>{MASK}</code>. <kbd>Esc</kbd> shows the ranking.</p>
    </div>
  {/if}
</Dialog>

<style>
  /* The names and scores on the page behind must not show through. */
  :global(dialog.card:has(.ballot)::backdrop) {
    background: var(--page);
  }
  .ballot {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }
  .button {
    min-height: 38px;
  }
  .both,
  .skip {
    order: 1;
  }
  kbd {
    color: var(--muted);
  }
  @media (min-width: 900px) {
    .ballot {
      grid-template-columns: 3fr 1fr 1fr 3fr;
    }
    .both,
    .skip {
      order: 0;
    }
  }
</style>
