<!-- A resource in each of its states: on its way, failed, here, or being replaced. -->
<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte'
  import { jobs } from '../state/jobs.svelte.ts'
  import type { Resource } from '../state/resource.svelte.ts'
  import Notice from './Notice.svelte'

  interface Props {
    resource: Resource<Value>
    /** Whether the old value fades while the next one loads. */
    dims?: boolean
    children: Snippet<[Value]>
  }

  const { resource, dims = true, children }: Props = $props()
</script>

{#if resource.value !== undefined}
  <div class={['stack', { stale: dims && resource.isLoading }]} aria-busy={resource.isLoading}>
    {@render children(resource.value)}
  </div>
{:else if !resource.problem}
  <div class="placeholder" role="status"><span class="screen-reader-only">Loading</span></div>
{:else if !jobs.problem}
  <Notice tone="error" {...resource.problem}>
    {#if resource.problem.code === 'not-found'}
      <a class="button" href="/">Repositories</a>
    {:else}
      <button class="button" onclick={resource.reload}>Retry</button>
    {/if}
  </Notice>
{/if}

<style>
  .placeholder {
    height: 220px;
    border-radius: var(--radius);
    background: var(--border);
    opacity: 0;
    animation: pulse 0.9s 0.15s infinite alternate;
  }
  @keyframes pulse {
    to {
      opacity: 0.6;
    }
  }
</style>
