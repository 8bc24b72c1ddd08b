<script lang="ts">
  import { isoDate } from '../../../core/model/format.ts'
  import type { Site } from '../../../core/model/links.ts'
  import { whereOf } from '../../../core/text/judgement.ts'
  import { NO_PRIORITIES, priorityBrief, type ShownPriority } from '../../../core/text/priorities.ts'
  import type { Cause } from '../../../core/analysis/causes/cause.ts'
  import CopyButton from '../../components/CopyButton.svelte'
  import CommitLink from './CommitLink.svelte'

  interface Props {
    priorities: ShownPriority[]
    /** That of the last sample, where the places lie. */
    commit: string
    site: Site | null | undefined
    /** Without these two, as in an exported report, neither code nor commits can be opened. */
    hrefOf?: (priority: ShownPriority) => string
    oncommit?: (cause: Cause) => void
  }

  const { priorities, commit, site, hrefOf, oncommit }: Props = $props()

  const FIRST_SHOWN = 3
  let isExpanded = $state(false)
</script>

<section class="card padded stack" aria-label="Fix first">
  <div class="row spread">
    <h2>Fix first</h2>
    {#if priorities.length > FIRST_SHOWN}
      <button class="link small" aria-expanded={isExpanded} onclick={() => (isExpanded = !isExpanded)}>
        {isExpanded ? 'Only the first three' : `All ${priorities.length}`}
      </button>
    {/if}
  </div>
  <ol class="plain thirds">
    {#each isExpanded ? priorities : priorities.slice(0, FIRST_SHOWN) as priority (priority.id)}
      {const { rank, kind, title, places, why, cause, nextStep } = $derived(priority)}
      <li class="breakable small">
        <h3 class="bar">
          <span class="rank">{rank}</span><span class="truncated" {title}>{title}</span>
        </h3>
        <p class="muted"><span class="where">{whereOf(places[0])}</span> · {why}</p>
        {#if cause}
          <p class="muted truncated" title={cause.subject}>
            {kind === 'function' ? 'Tangled' : 'Copied'} since {isoDate(cause.committedAtMs)}, in
            <CommitLink {cause} {site} {oncommit} />
            {cause.subject}
          </p>
        {/if}
        <p>{nextStep}</p>
        <div class="actions row">
          {#if hrefOf}<a class="link" href={hrefOf(priority)}>Code</a>{/if}
          <CopyButton
            label="Copy brief"
            title="As Markdown, for a colleague or a coding agent"
            textOf={() => priorityBrief(priority, commit, site)}
          />
        </div>
      </li>
    {:else}
      <li class="none muted">{NO_PRIORITIES}</li>
    {/each}
  </ol>
</section>

<style>
  section {
    --gap: 6px;
    padding-block: 10px 6px;
  }
  li {
    display: flex;
    flex-direction: column;
    gap: 2px;
    line-height: 1.4;
  }
  .actions {
    margin-top: auto;
  }
  .none {
    grid-column: 1 / -1;
    padding-bottom: 6px;
  }
  .where {
    color: var(--text);
  }
  .rank {
    flex: none;
    width: 20px;
    border-radius: 50%;
    background: var(--raised);
    font-size: 12px;
    line-height: 20px;
    text-align: center;
  }
</style>
