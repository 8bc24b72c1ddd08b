<!-- Repositories that have no scan, and whose source the database holds all the same. -->
<script lang="ts">
  import { plural } from '../../../core/model/format.ts'
  import type { StoredRepo } from '../../../server/app/stored-repos.ts'
  import Icon from '../../components/Icon.svelte'
  import Notice from '../../components/Notice.svelte'
  import { answer, api } from '../../state/api.ts'
  import { Action } from '../../state/resource.svelte.ts'

  const { repos, onchange }: { repos: StoredRepo[]; onchange: () => void } = $props()

  const action = new Action()
  const remove = ({ id }: StoredRepo): Promise<void> =>
    action.run(() => answer(api.cached[':id'].$delete({ param: { id: String(id) } }))).then(onchange)
  const megabytes = (bytes: number): string => `${Math.max(bytes / 1e6, 0.1).toFixed(1)} MB`
</script>

<details class="card">
  <summary>{plural(repos.length, 'repository', 'repositories')} in the cache, with no scan</summary>
  <p class="muted">
    A check, an inspection or a cancelled scan stored their source, so that the next one is quick.
  </p>
  {#if action.problem}<Notice tone="error" {...action.problem} />{/if}
  <ul>
    {#each repos as repo (repo.id)}
      <li>
        <div class="breakable">
          <strong>{repo.name}</strong>
          <p class="muted small">{repo.source}</p>
        </div>
        <span class="muted small nowrap">{megabytes(repo.cachedBytes)}</span>
        <button
          class="button quiet"
          title="Delete"
          aria-label="Delete the cache of {repo.name}"
          disabled={action.isBusy}
          onclick={() => remove(repo)}
        >
          <Icon name="trash" />
        </button>
      </li>
    {/each}
  </ul>
</details>

<style>
  summary {
    padding: 10px 16px;
    cursor: pointer;
  }
  details > p {
    padding: 0 16px 10px;
  }
  ul {
    margin: 0;
    padding: 0;
  }
  li {
    display: flex;
    align-items: center;
    gap: 12px;
    padding: 8px 12px 8px 16px;
    border-top: 1px solid var(--border);
  }
  .breakable {
    flex: 1;
  }
  strong {
    font-weight: 600;
  }
</style>
