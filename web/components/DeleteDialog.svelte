<script lang="ts">
  import type { Scan } from '../../server/app/trajectory.ts'
  import { answer, api } from '../state/api.ts'
  import { Action } from '../state/resource.svelte.ts'
  import Dialog from './Dialog.svelte'
  import Notice from './Notice.svelte'

  interface Props {
    scan: Scan
    /** How many scans its repository has. */
    scanCount: number
    ondeleted: () => void
    onclose: () => void
  }

  const { scan, scanCount, ondeleted, onclose }: Props = $props()

  const action = new Action()
  const remove = (route: 'repos' | 'scans', id: number): Promise<void> =>
    action.run(async () => {
      await answer(api[route][':id'].$delete({ param: { id: String(id) } }))
      ondeleted()
      onclose()
    })
</script>

<Dialog title="Delete {scan.repo.name}?" width="480px" {onclose}>
  <p>
    This removes the scores and the stored source from Slopeline's database. The repository itself is not
    touched. Any blind votes on it stay in the log, which holds no code.
  </p>
  {#if action.problem}<Notice tone="error" {...action.problem} />{/if}
  <div class="row">
    <button class="button danger" disabled={action.isBusy} onclick={() => remove('repos', scan.repo.id)}>
      {scanCount > 1 ? `Delete all ${scanCount} scans` : 'Delete'}
    </button>
    {#if scanCount > 1}
      <button class="button" disabled={action.isBusy} onclick={() => remove('scans', scan.id)}>
        Delete only this scan
      </button>
    {/if}
    <button class="button" onclick={onclose}>Keep</button>
  </div>
</Dialog>
