<script lang="ts">
  import { untrack } from 'svelte'
  import type { Scan } from '../../server/app/trajectory.ts'
  import { deleteScans } from '../state/api.ts'
  import { Action } from '../state/resource.svelte.ts'
  import Dialog from './Dialog.svelte'
  import Notice from './Notice.svelte'

  interface Props {
    scan: Pick<Scan, 'id' | 'repo' | 'settings' | 'refName'>
    /** The scans of its repository that the page shows, this one among them. */
    scans: Pick<Scan, 'id'>[]
    ondeleted: () => void
    onclose: () => void
  }

  const { scan, scans, ondeleted, onclose }: Props = $props()

  // A scan that arrives while the dialog is open is not one that the user chose to delete.
  const shown = untrack(() => scans)
  const action = new Action()
  const remove = (doomed: Props['scans']): Promise<void> =>
    action.run(async () => {
      await deleteScans(doomed)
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
    <button class="button danger" disabled={action.isBusy} onclick={() => remove(shown)}>
      {shown.length > 1 ? `Delete all ${shown.length} scans` : 'Delete'}
    </button>
    {#if shown.length > 1}
      <button class="button" disabled={action.isBusy} onclick={() => remove([scan])}>
        Delete only this scan
      </button>
    {/if}
    <button class="button" onclick={onclose}>Keep</button>
  </div>
</Dialog>
