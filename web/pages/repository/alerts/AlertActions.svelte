<script lang="ts">
  import { culpritNote, narrowed, type Culprits } from '../../../../core/analysis/ledger/culprits.ts'
  import type { Alert } from '../../../../core/detectors/alert.ts'
  import { subjectsOf } from '../../../../core/detectors/dismissals.ts'
  import { briefOf } from '../../../../core/text/brief.ts'
  import Notice from '../../../components/Notice.svelte'
  import { answer, api } from '../../../state/api.ts'
  import { Action } from '../../../state/resource.svelte.ts'
  import type { ScanPage } from '../scan-page.ts'
  import { codeHref, wholeFile } from '../source/excerpts.ts'

  interface Props {
    page: ScanPage
    alerts: [Alert, ...Alert[]]
    culprits: Culprits
    onchange: () => void
  }

  const { page, alerts, culprits, onchange }: Props = $props()

  const { scan, trajectory } = $derived(page)
  const [{ status, place, opened, excerpts }] = $derived(alerts)
  const code = $derived(excerpts.length > 0 || !place ? excerpts : [wholeFile(opened, place.path)])
  const action = new Action()
  let isCopied = $state(false)
  let isDismissing = $state(false)
  let reason = $state('')

  const copy = (): Promise<void> =>
    action.run(async () => {
      const told = narrowed(alerts, trajectory.samples, culprits)
      const brief = briefOf(told.alerts, told.samples, scan.repo.name, scan.facts.site ?? null)
      await navigator.clipboard.writeText(brief + culpritNote(alerts, culprits))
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
        await answer(api.scans[':id'].dismissals.$post({ param: { id: String(scan.id) }, json }))
      }
      onchange()
    })

  function dismiss(event: SubmitEvent): void {
    event.preventDefault()
    void setReason(reason)
  }
</script>

<div class="actions row small">
  {#if code.length > 0}<a class="link" href={codeHref(code)}>View code</a>{/if}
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
      required
      bind:value={reason}
      {@attach (input) => input.focus()}
    />
    <button class="button" disabled={action.isBusy}>Dismiss</button>
  </form>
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
