<!-- Scans that are under way or have failed. -->
<script lang="ts">
  import { plural } from '../../../core/model/format.ts'
  import JobProgress from '../../components/JobProgress.svelte'
  import { jobs } from '../../state/jobs.svelte.ts'

  const SHOWN = 4
  const running = $derived(jobs.withoutRow.filter(({ state }) => state === 'running'))
  const failed = $derived(jobs.withoutRow.filter(({ state }) => state === 'failed'))
</script>

{#each running.slice(0, SHOWN) as job (job.id)}<JobProgress {job} />{/each}
{#if running.length > SHOWN}
  <div class="row spread">
    <p class="muted">{plural(running.length - SHOWN, 'more scan')} waiting</p>
    <button class="button" onclick={() => jobs.remove(...running)}>Cancel all</button>
  </div>
{/if}
{#each failed as job (job.id)}<JobProgress {job} />{/each}
