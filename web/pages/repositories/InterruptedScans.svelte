<!-- Scans that were running or waiting when their process ended. -->
<script lang="ts">
  import { unique } from '../../../core/model/collections.ts'
  import { firstFew, plural } from '../../../core/model/format.ts'
  import type { InterruptedScan } from '../../../server/app/trajectory.ts'
  import Notice from '../../components/Notice.svelte'
  import { answer, api, deleteScans } from '../../state/api.ts'
  import { jobs } from '../../state/jobs.svelte.ts'
  import { Action } from '../../state/resource.svelte.ts'

  const { scans, onchange }: { scans: InterruptedScan[]; onchange: () => void } = $props()

  const NAMED = 5
  const action = new Action()
  const names = $derived(firstFew(unique(scans.map(({ repo }) => repo.name)), NAMED))
  const isOne = $derived(scans.length === 1)

  /** One that cannot start, as when its folder is gone, holds up none of the others. */
  async function finish(): Promise<void> {
    const starts = scans.map(({ location, settings }) =>
      answer(api.scans.$post({ json: { source: location, ...settings } })),
    )
    await Promise.allSettled(starts)
    await jobs.refresh()
    await Promise.all(starts)
  }

  const run = (work: () => Promise<void>): Promise<void> => action.run(work).then(onchange)
</script>

{#if scans.length > 0}
  <Notice
    message={isOne
      ? `The scan of ${names} was interrupted.`
      : `${plural(scans.length, 'scan')} were interrupted: ${names}.`}
    hint="The files that were scored are kept, so finishing is quicker."
  >
    <button class="button" disabled={action.isBusy} onclick={() => run(finish)}>
      Finish {isOne ? 'it' : 'them'}
    </button>
    <button class="button" disabled={action.isBusy} onclick={() => run(() => deleteScans(scans))}>
      Discard
    </button>
  </Notice>
  {#if action.problem}<Notice tone="error" {...action.problem} />{/if}
{/if}
