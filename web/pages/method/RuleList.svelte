<script lang="ts">
  import { groupBy } from '../../../core/model/collections.ts'
  import { listOf } from '../../../core/model/format.ts'
  import type { RuleSet } from '../../../server/app/rules.ts'
  import LanguageChoice from '../../components/LanguageChoice.svelte'
  import Loaded from '../../components/Loaded.svelte'
  import Prose from '../../components/Prose.svelte'
  import Segmented from '../../components/Segmented.svelte'
  import { answer, api } from '../../state/api.ts'
  import { Resource } from '../../state/resource.svelte.ts'
  import { choice, param, setParams } from '../../state/router.svelte.ts'

  const KINDS = { all: 'All', advice: 'Advice', counted: 'Counted only' }

  const ruleSets = new Resource(() => answer(api.rules.$get()))
  const kind = $derived(choice('kind', KINDS, 'all'))
  const search = $derived(param('rule') ?? '')
  const language = $derived(param('language') ?? '')
  const isChosen = ({ id }: { id: string }): boolean => language === '' || id === language
  const words = $derived(search.toLowerCase().split(/[\s_`-]+/))
  const isNamed = (id: string): boolean => id === words.filter(Boolean).join('-')

  function isWanted({ id, why, better, theme, advice }: RuleSet['rules'][number]): boolean {
    const text = [id, why, better, theme].join(' ').toLowerCase()
    return (kind === 'all' || advice === (kind === 'advice')) && words.every((word) => text.includes(word))
  }

  let section = $state<HTMLElement>()
  let searchField = $state<HTMLElement>()

  // A link to a rule leads far down the page, and the rule is there only once the list has loaded.
  $effect(() => {
    if (!search || !ruleSets.value || document.activeElement === searchField) return
    section?.scrollIntoView()
    section?.querySelector('details[open]')?.scrollIntoView({ block: 'nearest' })
  })
</script>

<section class="card padded stack" bind:this={section}>
  <div class="row spread">
    <div>
      <h2>Rules</h2>
      <p class="muted small">
        A rule is advice when a good reviewer would ask for the change. The others flag ordinary code, and are
        only counted, by the paper’s ruler alone. These labels are model-labelled.
      </p>
    </div>
    <div class="row">
      <input
        class="field"
        type="search"
        aria-label="Find a rule"
        placeholder="Find a rule"
        value={search}
        bind:this={searchField}
        oninput={({ currentTarget }) => setParams({ rule: currentTarget.value || null }, { replace: true })}
      />
      <LanguageChoice languages={ruleSets.value?.flatMap(({ languages }) => languages) ?? []} />
      <Segmented
        label="Kind of rule"
        options={KINDS}
        value={kind}
        onchange={(chosen) => setParams({ kind: chosen })}
      />
    </div>
  </div>
  <Loaded resource={ruleSets}>
    {#snippet children(sets)}
      {const shown = $derived(
        sets.filter(({ languages, rules }) => languages.some(isChosen) && rules.some(isWanted)),
      )}
      {#each shown as { languages, rules } (rules)}
        {const wanted = $derived(rules.filter(isWanted))}
        <h3>
          {listOf(languages.map(({ name }) => name))}
          <span class="muted">{wanted.length} of {rules.length}</span>
        </h3>
        {#each groupBy(wanted, ({ theme }) => theme) as [theme, themed] (theme)}
          <div>
            <h4 class="muted small">{theme}</h4>
            {#each themed as { id, advice, why, better, flags, allows, rulers } (id)}
              <details open={isNamed(id)}>
                <summary>
                  <code>{id}</code>
                  <span class={['tag', advice ? 'good' : 'muted']}>{advice ? 'advice' : 'counted only'}</span>
                  {#if !rulers.includes('paper')}<span class="tag muted">review ruler only</span>{/if}
                  <span class="muted"><Prose text={why} /></span>
                </summary>
                <p>Better: <Prose text={better} /></p>
                <div class="examples">
                  {#each Object.entries({ Flags: flags, Allows: allows }) as [heading, examples] (heading)}
                    <div>
                      <p class="muted small">{heading}</p>
                      {#each examples as example, position (position)}<pre>{example}</pre>{/each}
                    </div>
                  {/each}
                </div>
              </details>
            {/each}
          </div>
        {/each}
      {:else}
        <p class="muted">No rule fits. Try other words, another language or another kind.</p>
      {/each}
    {/snippet}
  </Loaded>
</section>

<style>
  details {
    border-top: 1px solid var(--border);
  }
  summary {
    padding: 7px 0;
  }
  summary > code {
    font-weight: 600;
  }
  .examples {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr));
    gap: 12px;
    margin: 8px 0 14px;
  }
  pre {
    margin-top: 4px;
    padding: 8px 10px;
    border-radius: 7px;
    background: var(--raised);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
