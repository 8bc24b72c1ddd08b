<script lang="ts">
  import type { Excerpt } from '../../../../core/detectors/detector.ts'
  import { shortCommit, whenOf } from '../../../../core/model/format.ts'
  import { linesUrl } from '../../../../core/model/links.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import CodeLines from '../../../components/CodeLines.svelte'
  import Loaded from '../../../components/Loaded.svelte'
  import { answer, api } from '../../../state/api.ts'
  import { Resource } from '../../../state/resource.svelte.ts'
  import { param } from '../../../state/router.svelte.ts'

  const { page, excerpt, commit }: { page: ScanView; excerpt: Excerpt; commit: string | null } = $props()

  const { index, path, startLine } = $derived(excerpt)
  const focus = $derived(startLine > 0 ? excerpt : undefined)
  const { site } = $derived(page.scan.facts)
  const side = $derived(index === 1 ? 'before' : 'after')
  const sample = $derived(page.trajectory.samples[index - 1])

  const ruler = $derived(
    param('by') === 'review' && 'review' in page.grades ? 'review' : page.trajectory.ruler,
  )

  const source = new Resource(async () => {
    const [scan, id] = [api.scans[':id'], { id: String(page.scan.id) }]
    const end = param('to')
    const request = commit
      ? scan.commit.source.$get({
          param: id,
          query: { commit, side, path, ruler, ...(end && { sample: end }) },
        })
      : scan.source.$get({ param: id, query: { sample: String(index), path, ruler } })
    const [file, { highlight }] = await Promise.all([
      answer(request),
      import('../../../components/highlight.ts'),
    ])
    return { ...file, lines: highlight(file.text, file.language, path) }
  })
</script>

<div>
  <h3 class="breakable">{path}</h3>
  <p class="muted small">
    {#if commit}
      Just {side} <code>{shortCommit(commit)}</code>
    {:else if sample}
      Sample {index} · {whenOf(sample)}{#if sample.commit}&nbsp;· <code>
          {shortCommit(sample.commit)}
        </code>{/if}
    {/if}
    {#if site && source.value}
      · <a href={linesUrl(site, source.value.commit, path, focus)} target="_blank" rel="noreferrer">
        Open on {site.host}
      </a>
    {/if}
  </p>
</div>
<Loaded resource={source}>
  {#snippet children({ lines, remarks })}<CodeLines label={path} {lines} {remarks} {focus} />{/snippet}
</Loaded>
