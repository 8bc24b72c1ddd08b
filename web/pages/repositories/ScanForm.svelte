<script lang="ts">
  import type { Failure, Notice as Note } from '../../../core/model/errors.ts'
  import { DEFAULT_SETTINGS, describeSettings } from '../../../core/select/settings.ts'
  import type { Job } from '../../../server/app/job-queue.ts'
  import Icon from '../../components/Icon.svelte'
  import Notice from '../../components/Notice.svelte'
  import SettingsDialog from '../../components/SettingsDialog.svelte'
  import { jobs } from '../../state/jobs.svelte.ts'
  import { Action } from '../../state/resource.svelte.ts'

  interface Props {
    typed: string
    /** With the job, when exactly one was started and there is nothing to read first. */
    onstart: (job: Job | undefined) => void
  }

  let { typed = $bindable(), onstart }: Props = $props()

  const MAX_ROWS = 8
  const action = new Action()
  let settings = $state.raw(DEFAULT_SETTINGS)
  let isEditingSettings = $state(false)
  let failures = $state.raw<Failure[]>([])
  let notes = $state.raw<Note[]>([])
  let startedId = $state<number>()
  const chosen = $derived([settings.ref, ...describeSettings(settings)].filter(Boolean).join(' · '))

  async function submit(event: Event): Promise<void> {
    event.preventDefault()
    if (action.isBusy) return
    failures = []
    notes = []
    // What is asked for here is answered here, and not at a row that may be far down.
    jobs.shownAtRows.clear()
    await action.run(async () => {
      const text = typed.trim()
      const started = /[\s,;]/.test(text)
        ? await jobs.startList(text, settings)
        : { jobs: [await jobs.start(text, settings)], failures, notes }
      failures = started.failures
      notes = started.notes
      // What failed stays in the field, to be corrected.
      typed = failures.map(({ source }) => source).join('\n')
      const onlyJob = started.jobs.length === 1 ? started.jobs[0] : undefined
      startedId = onlyJob?.id
      onstart(notes.length === 0 ? onlyJob : undefined)
    })
  }

  // A source that fails only once it runs, as on a wrong branch, comes back to the field too.
  // The lack of a token is mended in its own form.
  $effect(() => {
    const job = jobs.all.find(({ id }) => id === startedId)
    if (job?.state !== 'failed') return
    startedId = undefined
    if (typed === '' && job.problem?.code !== 'access-denied') typed = job.location
  })

  function submitOnEnter(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) void submit(event)
  }
</script>

<form class="card padded" onsubmit={submit}>
  <textarea
    class="field"
    bind:value={typed}
    rows={Math.min(typed.split('\n').length, MAX_ROWS)}
    aria-label="Git URL or local path"
    aria-describedby="source-help"
    placeholder="Git URL or local path"
    autocapitalize="off"
    spellcheck="false"
    onkeydown={submitOnEnter}></textarea>
  <button class="button primary" disabled={action.isBusy}>Scan</button>
  <p id="source-help" class="muted small">
    A URL, <code>owner/name</code> on GitHub, or a folder. Paste a list to scan many.
  </p>
  <button type="button" class="button quiet small" onclick={() => (isEditingSettings = true)}>
    <Icon name="settings" size={14} />Settings
  </button>
  {#if chosen}<p class="small breakable">With: {chosen}</p>{/if}
</form>
{#if action.problem}<Notice tone="error" {...action.problem} />{/if}
{#each failures as failure (failure)}<Notice tone="error" {...failure} />{/each}
{#each notes as note (note)}<Notice {...note} />{/each}
{#if isEditingSettings}
  <SettingsDialog
    {settings}
    submitLabel="Use these"
    onsubmit={(edited) => void (settings = edited)}
    onclose={() => (isEditingSettings = false)}
  />
{/if}

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: 6px 10px;
    padding-bottom: 8px;
  }
  textarea {
    padding: 8px 12px;
    font-size: 16px;
    white-space: pre;
    overflow-x: hidden;
    resize: none;
  }
  .primary {
    align-self: start;
    height: 42px;
  }
</style>
