<!-- Edits what a scan takes in. The server checks the values. -->
<script lang="ts">
  import { THRESHOLD_NAMES, THRESHOLDS } from '../../core/detectors/index.ts'
  import { MAX_SAMPLES, type RepoConfig, type Settings } from '../../core/select/settings.ts'
  import { answer, api } from '../state/api.ts'
  import { Action, Resource } from '../state/resource.svelte.ts'
  import Dialog from './Dialog.svelte'
  import Notice from './Notice.svelte'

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

  function settingsIn(form: FormData): Settings {
    const text = (name: string): string => (form.get(name) as string).trim()
    const lines = (name: string): string[] =>
      text(name)
        .split('\n')
        .filter((line) => line.trim() !== '')
    return {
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
    const chosen = settingsIn(new FormData(event.currentTarget))
    await action.run(async () => {
      await onsubmit(chosen)
      onclose()
    })
  }
</script>

<Dialog title="Scan settings" {onclose}>
  <form class="stack" onsubmit={submit}>
    <div class="fields">
      <label>
        Branch, tag or commit
        <input class="field" name="ref" value={settings.ref} placeholder="HEAD" />
      </label>
      <label>
        Samples
        <input
          class="field"
          name="samples"
          type="number"
          min="1"
          max={MAX_SAMPLES}
          required
          value={settings.samples}
        />
      </label>
      <label>
        Since
        <input class="field" name="since" value={settings.since} placeholder="2024-01-31, or 90d, 6m, 3y" />
      </label>
      <label>
        Until
        <input class="field" name="until" value={settings.until} placeholder="The latest commit" />
      </label>
      <label>
        Spread the samples evenly over
        <select class="field" name="spacing" value={settings.spacing}>
          <option value="commits">Commits</option>
          <option value="time">Time</option>
        </select>
      </label>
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
      <label>
        Include, one glob a line
        <textarea class="field" name="include" rows="2" placeholder="src" value={settings.include.join('\n')}
        ></textarea>
      </label>
      <label>
        Exclude, one glob a line
        <textarea
          class="field"
          name="exclude"
          rows="2"
          placeholder="**/migrations"
          value={settings.exclude.join('\n')}></textarea>
      </label>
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
        <label class="threshold">
          {THRESHOLDS[name].help}
          <input
            class="field"
            {name}
            type="number"
            min="0"
            step="any"
            value={settings.thresholds[name]}
            placeholder={String(config?.thresholds[name] ?? THRESHOLDS[name].standard)}
          />
        </label>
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
  .fields label {
    display: grid;
    gap: 4px;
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
  .threshold {
    display: grid;
    grid-template-columns: 1fr 90px;
    align-items: center;
    gap: 16px;
    margin-top: 8px;
  }
</style>
