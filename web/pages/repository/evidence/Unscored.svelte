<!-- What a sample scored, parsed only in part, and skipped. -->
<script lang="ts">
  import { SKIP_REASONS } from '../../../../core/model/files.ts'
  import { formatCount, plural } from '../../../../core/model/format.ts'
  import { describeRoles } from '../../../../core/text/rulers.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import DownloadLink from '../../../components/DownloadLink.svelte'
  import Loaded from '../../../components/Loaded.svelte'
  import { answer, api, exportUrl } from '../../../state/api.ts'
  import { Resource } from '../../../state/resource.svelte.ts'
  import { about, viewOf } from '../scan-request.ts'

  const { page, index }: { page: ScanView; index: number } = $props()

  const MEANINGS = {
    ...SKIP_REASONS,
    'partly-parsed': 'Scored, though the parser met syntax that it does not know',
  }

  const unscored = new Resource(() =>
    answer(api.scans[':id'].unscored.$get(about(page, { sample: String(index) }))),
  )
  const sample = $derived(page.trajectory.samples[index - 1])
  const groups = $derived(
    sample
      ? [{ reason: 'partly-parsed' as const, ...sample.partlyParsed }, ...sample.skipped].filter(
          ({ files }) => files > 0,
        )
      : [],
  )
</script>

<div class="row spread">
  <p>
    <strong>{plural(sample?.files ?? 0, 'file')} scored</strong>, with {plural(sample?.lines ?? 0, 'line')}.
    {#if groups.length === 0}Every one parsed whole, and none was skipped.{/if}
    {#if page.roles && index === page.trajectory.samples.length}<span class="muted">
        {describeRoles(page.roles)}
      </span>{/if}
  </p>
  <DownloadLink
    label="Skipped files, all samples"
    href={exportUrl([page.scan.id], viewOf(page), { list: 'skipped' })}
  />
</div>
<Loaded resource={unscored}>
  {#snippet children(listed)}
    <ul class="plain lined">
      {#each groups as { reason, files, lines } (reason)}
        <li>
          <details open={groups.length === 1}>
            <summary>
              <code>{reason}</code>
              {plural(files, 'file')}{lines > 0 ? `, ${plural(lines, 'line')}` : ''}
              <span class="muted">· {MEANINGS[reason]}</span>
            </summary>
            <ul class="plain small">
              {#each listed.filter((file) => file.reason === reason) as file (file.path)}
                <li class="entry">
                  <span class="breakable">{file.path}</span>
                  <span class="number muted">
                    {formatCount(file.lines)}
                  </span>
                </li>
              {/each}
            </ul>
          </details>
        </li>
      {/each}
    </ul>
  {/snippet}
</Loaded>

<style>
  details ul {
    max-width: 640px;
    padding: 6px 0 0 16px;
  }
</style>
