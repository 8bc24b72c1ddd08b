<script lang="ts">
  import { MAX_REASON_LENGTH, subjectsOf } from '../../../../core/detectors/alerts.ts'
  import type { ShownAlert } from '../../../../core/text/alerts.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import Notice from '../../../components/Notice.svelte'
  import { answer, api } from '../../../state/api.ts'
  import { Action } from '../../../state/resource.svelte.ts'
  import { about } from '../scan-request.ts'
  import { reviewedHref, wholeFile } from '../source/excerpts.ts'

  interface Props {
    page: ScanView
    alerts: [ShownAlert, ...ShownAlert[]]
    onchange: () => void
  }

  const { page, alerts, onchange }: Props = $props()

  const [{ key, status, place, opened, excerpts }] = $derived(alerts)
  const code = $derived(excerpts.length > 0 || !place ? excerpts : [wholeFile(opened, place.path)])
  const action = new Action()
  let isCopied = $state(false)
  let isDismissing = $state(false)
  let reason = $state('')
  let isReasonMissing = $state(false)
  const id = $props.id()

  const copy = (): Promise<void> =>
    action.run(async () => {
      const text = answer(api.scans[':id'].brief.$get(about(page, { alert: key }))).then(({ brief }) => brief)
      // Safari lets a page copy only during the click, so the clipboard is handed a promise.
      await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })])])
      isCopied = true
    })

  const setReason = (chosen: string | null): Promise<void> =>
    action.run(async () => {
      for (const alert of alerts) {
        const json = {
          kind: alert.kind,
          subjects: chosen === null ? subjectsOf(alert) : alert.subjects.now,
          reason: chosen,
        }
        await answer(api.scans[':id'].dismissals.$post({ param: { id: String(page.scan.id) }, json }))
      }
      onchange()
    })

  function dismiss(event: SubmitEvent): void {
    event.preventDefault()
    isReasonMissing = reason.trim() === ''
    if (!isReasonMissing) void setReason(reason)
  }
</script>

<div class="actions row small">
  {#if code.length > 0}<a class="link" href={reviewedHref(code)}>View code</a>{/if}
  <button
    class="link copy"
    title="As Markdown, for a colleague or a coding agent"
    aria-live="polite"
    onclick={copy}
    onblur={() => (isCopied = false)}
  >
    {isCopied ? 'Copied' : 'Copy brief'}
  </button>
  {#if status === 'dismissed'}
    <button class="link" onclick={() => setReason(null)}>Restore</button>
  {:else if status !== 'resolved'}
    <button class="link" aria-expanded={isDismissing} onclick={() => (isDismissing = !isDismissing)}>
      Dismiss…
    </button>
  {/if}
</div>
{#if isDismissing}
  <form class="row" onsubmit={dismiss}>
    <input
      class="field"
      aria-label="Reason"
      placeholder="Why is this fine?"
      aria-invalid={isReasonMissing}
      aria-describedby={isReasonMissing ? id : undefined}
      maxlength={MAX_REASON_LENGTH}
      oninput={() => (isReasonMissing = false)}
      bind:value={reason}
      {@attach (input) => input.focus()}
    />
    <button class="button" disabled={action.isBusy}>Dismiss</button>
  </form>
  {#if isReasonMissing}<p {id} class="bad small" role="alert">Say in a few words why this is fine.</p>{/if}
{/if}
{#if action.problem}<Notice tone="error" {...action.problem} />{/if}

<style>
  .actions {
    gap: 16px;
    font-weight: 500;
  }
  .link {
    padding: 3px 0;
  }
  /* Its text changes, and must not move the next button from under the pointer. */
  .copy {
    width: 5.5em;
    white-space: nowrap;
  }
  input {
    flex: 1;
  }
</style>
