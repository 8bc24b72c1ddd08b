<!-- A stretch that is not scored yet: its progress, or the offer to score it. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import { commitsWithin } from '../../../../core/analysis/ledger/culprits.ts'
  import type { Stretch } from '../../../../core/analysis/ledger/stretch.ts'
  import { plural } from '../../../../core/model/format.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import JobProgress from '../../../components/JobProgress.svelte'
  import Notice from '../../../components/Notice.svelte'
  import { jobs } from '../../../state/jobs.svelte.ts'
  import { Action } from '../../../state/resource.svelte.ts'

  const { page, stretch, isLoading }: { page: ScanView; stretch: Stretch; isLoading: boolean } = $props()

  const { from, to, latest } = $derived(stretch)
  const job = $derived(jobs.ledgerOf(page.scan.id, stretch))
  const action = new Action()
  const start = (): Promise<void> => action.run(() => jobs.startLedger(page.scan.id, stretch))

  // A span waits to be asked, since it may be thousands of commits that the arrow keys only passed through.
  onMount(() => {
    if (latest && (!job || job.state === 'done')) void start()
  })
</script>

{#if action.problem}<Notice tone="error" {...action.problem} />{/if}
{#if job}<JobProgress {job} />{/if}
{#if job?.state !== 'running' && !action.isBusy && !isLoading}
  <div class="row">
    <button class="button primary" onclick={start}>Find the commits</button>
    <p class="muted">
      {#if job?.state === 'cancelled'}
        Cancelled. The files that were scored are kept.
      {:else if from && to}
        Each of these {plural(commitsWithin(page.trajectory.samples, from, to), 'commit')} is scored by the files
        that it changed.
      {:else}
        These commits are not scored yet.
      {/if}
    </p>
  </div>
{/if}
