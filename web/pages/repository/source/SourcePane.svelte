<script lang="ts">
  import type { Excerpt } from '../../../../core/changes/alert.ts'
  import { isoDate, shortCommit } from '../../../../core/format.ts'
  import { linesUrl } from '../../../../core/links.ts'
  import Loaded from '../../../components/Loaded.svelte'
  import { answer, api } from '../../../state/api.ts'
  import { Resource } from '../../../state/resource.svelte.ts'
  import type { ScanPage } from '../scan-page.ts'
  import CodeLines from './CodeLines.svelte'

  const { page, excerpt }: { page: ScanPage; excerpt: Excerpt } = $props()

  const { index, path, startLine } = $derived(excerpt)
  const focus = $derived(startLine > 0 ? excerpt : undefined)
  const { site } = $derived(page.scan.facts)
  const sample = $derived(page.trajectory.samples[index - 1])

  const source = new Resource(async () => {
    const request = api.scans[':id'].source.$get({
      param: { id: String(page.scan.id) },
      query: { sample: String(index), path },
    })
    const [{ text, language, remarks }, { highlight }] = await Promise.all([
      answer(request),
      import('./highlight.ts'),
    ])
    return { remarks, lines: highlight(text, language, path) }
  })
</script>

<div>
  <h3 class="breakable">{path}</h3>
  {#if sample}
    <p class="muted small">
      Sample {index} · {isoDate(sample.committedAtMs)} · <code>{shortCommit(sample.commit)}</code>
      {#if site}· <a href={linesUrl(site, sample.commit, path, focus)} target="_blank" rel="noreferrer">
          Open on {site.host}
        </a>{/if}
    </p>
  {/if}
</div>
<Loaded resource={source}>
  {#snippet children({ lines, remarks })}<CodeLines label={path} {lines} {remarks} {focus} />{/snippet}
</Loaded>
