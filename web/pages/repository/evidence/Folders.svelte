<script lang="ts">
  import { ratio } from '../../../../core/model/counts.ts'
  import { formatCount, formatPercent } from '../../../../core/model/format.ts'
  import { fileNameOf, foldersOf } from '../../../../core/model/paths.ts'
  import { RULERS } from '../../../../core/rulers/index.ts'
  import { METRIC_IDS, METRIC_NAMES } from '../../../../core/rulers/metrics/index.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import Loaded from '../../../components/Loaded.svelte'
  import MetricSparkline from '../../../components/MetricSparkline.svelte'
  import Scroller from '../../../components/Scroller.svelte'
  import Segmented from '../../../components/Segmented.svelte'
  import TrendMark from '../../../components/TrendMark.svelte'
  import { formatScore, MASS_MEANING } from '../../../format.ts'
  import { answer, api } from '../../../state/api.ts'
  import { Resource } from '../../../state/resource.svelte.ts'
  import { choice, param, setParams, withParams } from '../../../state/router.svelte.ts'
  import { about } from '../scan-request.ts'
  import { codeHref, wholeFile } from '../source/excerpts.ts'
  import Treemap from './Treemap.svelte'

  const { page, index }: { page: ScanView; index: number } = $props()

  const within = $derived(param('within') ?? page.filters.folder ?? '')
  const listing = new Resource(() =>
    answer(api.scans[':id'].folders.$get(about(page, { sample: String(index), within }))),
  )
  const RATIO_COLOURS = { erosion: 'Erosion', verbosity: 'Verbosity' }
  const COLOURS = { ...RATIO_COLOURS, edits: 'Edits' }
  const colour = $derived(choice('colour', COLOURS, 'erosion'))
  const map = new Resource(() =>
    answer(api.scans[':id'].map.$get(about(page, { sample: String(index), within }))),
  )
  const hrefOf = ({ path, isFile }: { path: string; isFile: boolean }): string =>
    isFile ? codeHref([wholeFile(index, path)]) : withParams({ within: path })
  const massName = $derived(RULERS[page.trajectory.ruler].metrics.erosion.unit)
  const totals = $derived(page.trajectory.samples[index - 1])
</script>

<nav class="row spread" aria-label="Folder">
  <p class="breakable">
    <a class="link" href={withParams({ within: '' })}>{page.scan.repo.name}</a>
    {#each within === '' ? [] : foldersOf(`${within}/`) as folder (folder)}
      <span class="muted">&nbsp;/&nbsp;</span><a class="link" href={withParams({ within: folder })}>
        {fileNameOf(folder)}
      </a>
    {/each}
  </p>
  <div class="row">
    {#if within !== (page.filters.folder ?? '')}
      <a class="button" href={withParams({ folder: within || null, within: null })}>Chart this folder</a>
    {/if}
    <Segmented
      label="Colour by"
      options={listing.value?.entries[0]?.churn ? COLOURS : RATIO_COLOURS}
      value={colour}
      onchange={(chosen) => setParams({ colour: chosen }, { replace: true })}
    />
  </div>
</nav>
<Loaded resource={map}>
  {#snippet children(root)}{#if root.lines > 0}<Treemap {root} {colour} {hrefOf} />{/if}{/snippet}
</Loaded>
<Loaded resource={listing}>
  {#snippet children({ entries, total })}
    <Scroller label="Folders and files">
      <table>
        <thead>
          <tr>
            <th>Folder or file</th>
            <th class="number" title={MASS_MEANING}>Share of {massName}</th>
            <th class="number">Share of flagged lines</th>
            <th class="number" title="In the last year, and how many call themselves fixes">Edits (fixes)</th>
            {#each METRIC_IDS as metric (metric)}
              <th colspan="2" class="number">{METRIC_NAMES[metric]} and its slope</th>
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each entries as entry (entry.path)}
            <tr>
              <th scope="row" class="nowrap">
                <a class="link" href={hrefOf(entry)}>
                  {fileNameOf(entry.path)}{entry.isFile ? '' : '/'}
                </a>
                {#each entry.partners.slice(0, 1) as { partner, together } (partner)}
                  <span class="muted small" title={partner}>
                    changed {together} times with {fileNameOf(partner)}
                  </span>
                {/each}
              </th>
              <td class="number">{formatPercent(ratio(entry.highCcMass, totals?.highCcMass ?? 0))}</td>
              <td class="number">{formatPercent(ratio(entry.flaggedLines, totals?.flaggedLines ?? 0))}</td>
              <td class="number">
                {entry.churn ? `${formatCount(entry.churn.edits)} (${formatCount(entry.churn.fixes)})` : '–'}
              </td>
              {#each METRIC_IDS as metric (metric)}
                <td class="number figure">{formatScore(metric, entry[metric], 2)}</td>
                <td class="nowrap small trend">
                  <MetricSparkline values={entry.points.map((point) => point[metric])} {metric} width={64} />
                  <TrendMark trend={entry.trends[metric]} />
                </td>
              {/each}
            </tr>
          {:else}
            <tr><td colspan="10" class="muted">No scored file is in this folder at this sample.</td></tr>
          {/each}
        </tbody>
      </table>
    </Scroller>
    {#if total > entries.length}
      <p class="muted small">
        The {entries.length} with the most {massName}, of {formatCount(total)}.
      </p>
    {/if}
  {/snippet}
</Loaded>

<style>
  nav {
    min-height: 32px;
  }
  td,
  tbody th {
    padding-block: 3px;
  }
  .figure {
    width: 90px;
    padding-right: 0;
    font-weight: 600;
  }
  .trend {
    width: 156px;
  }
</style>
