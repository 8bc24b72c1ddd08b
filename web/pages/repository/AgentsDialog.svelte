<!-- Most agents leave no mark in commits, so the user gives the date on which they arrived. -->
<script lang="ts">
  import type { Settings } from '../../../core/select/settings.ts'
  import type { Scan } from '../../../server/app/trajectory.ts'
  import Dialog from '../../components/Dialog.svelte'
  import Field from '../../components/Field.svelte'
  import Notice from '../../components/Notice.svelte'
  import { Action } from '../../state/resource.svelte.ts'

  interface Props {
    scan: Scan
    onsubmit: (settings: Settings) => Promise<void>
    onclose: () => void
  }

  const { scan, onsubmit, onclose }: Props = $props()

  const action = new Action()
  let date = $derived(scan.facts.agentsSince?.date ?? '')

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    await action.run(async () => {
      await onsubmit({ ...scan.settings, agentsSince: date || undefined })
      onclose()
    })
  }
</script>

<Dialog title="Before and after agents" width="440px" {onclose}>
  <form class="stack" onsubmit={submit}>
    <Field label="When did your team start to use coding agents?">
      {#snippet children(control)}<input {...control} type="date" bind:value={date} />{/snippet}
    </Field>
    <p class="muted small">
      What was added since is held against as many commits before. To share the date, put
      <code>"agentsSince"</code> in <code>slopeline.json</code>.
    </p>
    {#if action.problem}<Notice tone="error" {...action.problem} />{/if}
    <div><button class="button primary" disabled={action.isBusy}>Compare</button></div>
  </form>
</Dialog>
