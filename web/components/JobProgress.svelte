<!-- A scan or a ledger that is under way, or the reason why it failed. -->
<script lang="ts">
  import { describeProgress, shareDone } from '../../core/model/progress.ts'
  import { describeSettings } from '../../core/select/settings.ts'
  import type { Job } from '../../server/app/job-queue.ts'
  import { jobs } from '../state/jobs.svelte.ts'
  import Notice from './Notice.svelte'
  import ScanPreview from './ScanPreview.svelte'
  import TokenForm from './TokenForm.svelte'

  const { job }: { job: Job } = $props()

  const share = $derived(shareDone(job.progress))
  const [noun, doing] = $derived(job.ledger ? ['ledger', 'Scoring the commits of'] : ['scan', 'Scanning'])
</script>

{#if job.state === 'running'}
  <div class="job card">
    <p class="breakable">
      <strong>{job.name}</strong> <span class="muted">{describeSettings(job.settings).join(' · ')}</span>
    </p>
    <p class="phase muted">{describeProgress(job.progress)}</p>
    <button class="button" aria-label="Cancel the {noun} of {job.name}" onclick={() => jobs.remove(job)}>
      Cancel
    </button>
    <div
      class="track"
      role="progressbar"
      aria-label="{doing} {job.name}"
      aria-valuenow={share && Math.round(share * 100)}
      aria-valuetext={describeProgress(job.progress)}
    >
      <div class={['fill', { unknown: share === undefined }]} style:width="{(share ?? 0.25) * 100}%"></div>
    </div>
    {#if job.preview}<ScanPreview preview={job.preview} />{/if}
  </div>
{:else if job.state === 'failed' && job.problem && !job.retriedBy}
  <Notice tone="error" source={job.source} {...job.problem}>
    {#if job.problem.code === 'access-denied' && job.location.startsWith('http')}<TokenForm {job} />{/if}
    <button class="button" onclick={() => jobs.remove(job)}>Dismiss</button>
  </Notice>
{/if}

<style>
  .job {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: center;
    column-gap: 16px;
    padding: 12px 16px 14px;
  }
  .phase {
    font-variant-numeric: tabular-nums;
    grid-row: 2;
  }
  button {
    grid-area: 1 / 2 / 3;
  }
  .track {
    grid-column: 1 / -1;
    height: 5px;
    margin-top: 8px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--raised);
  }
  .fill {
    height: 100%;
    border-radius: 3px;
    background: var(--accent);
    transition: width 0.2s linear;
  }
  .unknown {
    animation: slide 1.2s infinite ease-in-out;
  }
  @keyframes slide {
    from {
      translate: -100%;
    }
    to {
      translate: 400%;
    }
  }
</style>
