<!-- Edits what a scan takes in. -->
<script lang="ts">
  import { tick } from 'svelte'
  import { THRESHOLD_NAMES, THRESHOLDS } from '../../core/detectors/index.ts'
  import type { RepoConfig, Settings } from '../../core/select/settings.ts'
  import { answer, api } from '../state/api.ts'
  import { Action, Resource } from '../state/resource.svelte.ts'
  import Dialog from './Dialog.svelte'
  import Field from './Field.svelte'
  import Notice from './Notice.svelte'
  import { mistakesInSettings, type Mistakes } from './settings-mistakes.ts'

  interface Props {
    settings: Settings
    /** The repository's own, once it is known. */
    config?: RepoConfig
    submitLabel: string
    onsubmit: (settings: Settings) => Promise<void> | void
    onclose: () => void
  }

  const { settings, config, submitLabel, onsubmit, onclose }: Props = $props()

  const languages = new Resource(() => answer(api.languages.$get()))
  const action = new Action()
  let mistakes = $state.raw<Mistakes>({})

  function settingsIn(form: FormData): Settings {
    const text = (name: string): string => (form.get(name) as string).trim()
    const lines = (name: string): string[] =>
      text(name)
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean)
    return {
      ...settings,
      checkpoints: text('checkpoints') || undefined,
      ref: text('ref') || null,
      samples: Number(text('samples')),
      spacing: text('spacing') === 'time' ? 'time' : 'commits',
      since: text('since') || null,
      until: text('until') || null,
      // Until the list is here there are no boxes, and none ticked would mean all languages.
      languages: languages.value ? (form.getAll('languages') as string[]) : settings.languages,
      include: lines('include'),
      exclude: lines('exclude'),
      allFiles: form.has('allFiles'),
      thresholds: Object.fromEntries(THRESHOLD_NAMES.filter(text).map((name) => [name, Number(text(name))])),
    }
  }

  async function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): Promise<void> {
    event.preventDefault()
    const form = event.currentTarget
    const chosen = settingsIn(new FormData(form))
    mistakes = mistakesInSettings(chosen)
    if (Object.keys(mistakes).length > 0) return focusFirstMistake(form)
    await action.run(async () => {
      await onsubmit(chosen)
      onclose()
    })
  }

  function forgetMistake({ target }: Event): void {
    mistakes = { ...mistakes, [(target as HTMLInputElement).name]: undefined }
  }

  async function focusFirstMistake(form: HTMLFormElement): Promise<void> {
    await tick()
    const control = form.querySelector<HTMLElement>('[aria-invalid="true"]')
    control?.closest('details')?.setAttribute('open', '')
    control?.focus()
  }
</script>

<Dialog title="Scan settings" {onclose}>
  <form class="stack" onsubmit={submit} oninput={forgetMistake}>
    <div class="fields">
      <Field label="Branch, tag or commit">
        {#snippet children(control)}
          <input {...control} name="ref" defaultValue={settings.ref ?? ''} placeholder="HEAD" />
        {/snippet}
      </Field>
      <Field label="Samples" mistake={mistakes.samples}>
        {#snippet children(control)}
          <input {...control} name="samples" inputmode="numeric" defaultValue={settings.samples} />
        {/snippet}
      </Field>
      <Field label="Since" mistake={mistakes.since}>
        {#snippet children(control)}
          <input
            {...control}
            name="since"
            defaultValue={settings.since ?? ''}
            placeholder="2024-01-31, or 90d, 6m, 3y"
          />
        {/snippet}
      </Field>
      <Field label="Until" mistake={mistakes.until}>
        {#snippet children(control)}
          <input
            {...control}
            name="until"
            defaultValue={settings.until ?? ''}
            placeholder="The latest commit"
          />
        {/snippet}
      </Field>
      <Field label="Spread the samples evenly over">
        {#snippet children(control)}
          <select {...control} name="spacing">
            <option value="commits">Commits</option>
            <option value="time" selected={settings.spacing === 'time'}>Time</option>
          </select>
        {/snippet}
      </Field>
      <Field label="Folders in place of commits">
        {#snippet children(control)}
          <input
            {...control}
            name="checkpoints"
            defaultValue={settings.checkpoints ?? ''}
            placeholder="checkpoint_*/snapshot"
          />
        {/snippet}
      </Field>
    </div>
    <fieldset>
      <legend>Languages <span class="muted">(none ticked takes them all)</span></legend>
      {#each languages.value ?? [] as { id, name } (id)}
        <label class="check">
          <input type="checkbox" name="languages" value={id} checked={settings.languages.includes(id)} />
          {name}
        </label>
      {/each}
    </fieldset>
    {#if languages.problem}<Notice tone="error" {...languages.problem} />{/if}
    <div class="fields">
      <Field label="Include, one glob a line" mistake={mistakes.include}>
        {#snippet children(control)}
          <textarea
            {...control}
            name="include"
            rows="2"
            placeholder="src"
            defaultValue={settings.include.join('\n')}></textarea>
        {/snippet}
      </Field>
      <Field label="Exclude, one glob a line" mistake={mistakes.exclude}>
        {#snippet children(control)}
          <textarea
            {...control}
            name="exclude"
            rows="2"
            placeholder="**/migrations"
            defaultValue={settings.exclude.join('\n')}></textarea>
        {/snippet}
      </Field>
    </div>
    {#if config && config.include.length + config.exclude.length > 0}
      <p class="muted small breakable">
        The repository's <code>slopeline.json</code> includes {config.include.join(', ') || 'everything'} and excludes
        {config.exclude.join(', ') || 'nothing'}. Includes here replace its own; excludes add to them.
      </p>
    {/if}
    <label class="check">
      <input type="checkbox" name="allFiles" checked={settings.allFiles} /> Keep vendored, generated and minified
      files
    </label>
    <details open={Object.keys(settings.thresholds).length > 0}>
      <summary>Alert thresholds</summary>
      {#each THRESHOLD_NAMES as name (name)}
        <Field label={THRESHOLDS[name].help} mistake={mistakes[name]} isInline>
          {#snippet children(control)}
            <input
              {...control}
              {name}
              inputmode="decimal"
              defaultValue={settings.thresholds[name] ?? ''}
              placeholder={String(config?.thresholds[name] ?? THRESHOLDS[name].standard)}
            />
          {/snippet}
        </Field>
      {/each}
    </details>
    {#if action.problem}<Notice tone="error" {...action.problem} />{/if}
    <div class="row">
      <button class="button primary" disabled={action.isBusy}>{submitLabel}</button>
      <button class="button" type="button" onclick={onclose}>Cancel</button>
    </div>
  </form>
</Dialog>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
    gap: 12px 16px;
  }
  fieldset {
    display: flex;
    flex-wrap: wrap;
    column-gap: 18px;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0;
  }
  textarea {
    resize: vertical;
  }
</style>
