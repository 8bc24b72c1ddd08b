<script lang="ts">
  import { dismissalSubjectsOf, MAX_REASON_LENGTH, subjectsOf } from '../../../../core/detectors/alerts.ts'
  import { unique } from '../../../../core/model/collections.ts'
  import type { ShownAlert } from '../../../../core/text/alerts.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import CopyButton from '../../../components/CopyButton.svelte'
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

  const [{ key, status, place, opened, excerpts, silencedBy }] = $derived(alerts)
  const code = $derived(excerpts.length > 0 || !place ? excerpts : [wholeFile(opened, place.path)])
  const action = new Action()
  let isDismissing = $state(false)
  let reason = $state('')
  let isReasonMissing = $state(false)
  const id = $props.id()

  const briefOf = async (): Promise<string> =>
    (await answer(api.scans[':id'].brief.$get(about(page, { alert: key })))).brief

  const acceptedEntry = $derived(
    alerts
      .map((alert) => `"${alert.id}": ${JSON.stringify(reason.trim() || 'why this is fine')}`)
      .join(',\n'),
  )

  const setReason = (chosen: string | null): Promise<void> =>
    action.run(async () => {
      for (const alert of alerts) {
        const json = {
          kind: alert.kind,
          subjects: unique([...dismissalSubjectsOf(alert), ...(chosen === null ? subjectsOf(alert) : [])]),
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
  <CopyButton label="Copy brief" title="As Markdown, for a colleague or a coding agent" textOf={briefOf} />
  {#if silencedBy}
    <span class="muted">By {silencedBy === 'comment' ? 'a comment in the code' : 'slopeline.json'}</span>
  {:else if status === 'dismissed'}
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
  <p class="muted small">
    That holds in this database only. For colleagues and CI, add this under <code>"accepted"</code> in
    <code>slopeline.json</code>:
  </p>
  <div class="actions row small">
    <pre>{acceptedEntry}</pre>
    <CopyButton label="Copy entry" title="For slopeline.json" textOf={() => acceptedEntry} />
  </div>
{/if}
{#if action.problem}<Notice tone="error" {...action.problem} />{/if}

<style>
  pre {
    white-space: pre-wrap;
  }
  input {
    flex: 1;
  }
</style>
