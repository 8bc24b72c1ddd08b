<!-- Scans that are under way, have failed, or were cut off. -->
<script lang="ts">
  import { plural } from '../../../core/model/format.ts'
  import type { InterruptedScan } from '../../../server/app/trajectory.ts'
  import JobProgress from '../../components/JobProgress.svelte'
  import Notice from '../../components/Notice.svelte'
  import { answer, api } from '../../state/api.ts'
  import { jobs } from '../../state/jobs.svelte.ts'
  import { Action } from '../../state/resource.svelte.ts'

  const { interrupted, onchange }: { interrupted: InterruptedScan[]; onchange: () => void } = $props()

  const SHOWN = 4
  const action = new Action()
  const { running } = $derived(jobs)
  const failed = $derived(jobs.all.filter(({ state }) => state === 'failed'))
  const unresumed = $derived(
    interrupted.filter(({ repo }) => !running.some(({ source }) => source === repo.source)),
  )

  const discard = ({ id }: InterruptedScan): Promise<void> =>
    action.run(async () => {
      await answer(api.scans[':id'].$delete({ param: { id: String(id) } }))
      onchange()
    })
</script>

{#each running.slice(0, SHOWN) as job (job.id)}<JobProgress {job} />{/each}
{#if running.length > SHOWN}
  <div class="row spread">
    <p class="muted">{plural(running.length - SHOWN, 'more scan')} waiting</p>
    <button class="button" onclick={() => jobs.remove(...running)}>Cancel all</button>
  </div>
{/if}
{#each failed as job (job.id)}<JobProgress {job} />{/each}
{#each unresumed as scan (scan.id)}
  <Notice
    message="The scan of {scan.repo.name} was interrupted."
    hint="What it had scored is kept, so it will be quicker to finish."
  >
    <button class="button" onclick={() => action.run(() => jobs.start(scan.repo.location, scan.settings))}>
      Finish it
    </button>
    <button class="button" onclick={() => discard(scan)}>Discard</button>
  </Notice>
{/each}
{#if action.problem}<Notice tone="error" {...action.problem} />{/if}
