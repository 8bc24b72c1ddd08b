<script lang="ts">
  import { onDestroy } from 'svelte'
  import { formatRatio, isoTime } from '../../../core/model/format.ts'
  import { RULERS } from '../../../core/rulers/index.ts'
  import { isRatio, METRIC_IDS, METRIC_NAMES } from '../../../core/rulers/metrics/index.ts'
  import { describeSettings } from '../../../core/select/settings.ts'
  import type { ListedScan } from '../../../server/app/listed-scan.ts'
  import GradeBadge from '../../components/GradeBadge.svelte'
  import Icon from '../../components/Icon.svelte'
  import JobProgress from '../../components/JobProgress.svelte'
  import MetricSparkline from '../../components/MetricSparkline.svelte'
  import Notice from '../../components/Notice.svelte'
  import TrendMark from '../../components/TrendMark.svelte'
  import { formatCompact, RULER_LABELS, timeAgo } from '../../format.ts'
  import { jobs, scanKey } from '../../state/jobs.svelte.ts'
  import { Action } from '../../state/resource.svelte.ts'

  interface Props {
    scan: ListedScan
    /** The ref's name, as it tells this row from the others. */
    ref: string
    isTicked: boolean
    ontick: (isOn: boolean) => void
    ondelete: () => void
  }

  const { scan, ref, isTicked, ontick, ondelete }: Props = $props()

  const scope = $derived([ref, ...describeSettings(scan.settings)].join(' · '))
  const label = $derived(`${scan.repo.name}, ${scope}`)

  const action = new Action()
  const key = $derived(scanKey(scan.repo.source, scan.settings))
  let startedId = $state<number>()
  const latest = $derived(jobs.shownAtRows.has(key) ? jobs.follow(startedId) : undefined)
  // What came after a failure may be a scan of the same repository with other settings.
  const job = $derived(latest && scanKey(latest.source, latest.settings) === key ? latest : undefined)

  async function rescan(): Promise<void> {
    startedId = undefined
    jobs.shownAtRows.add(key)
    startedId = (await jobs.start(scan.repo.location, scan.settings)).id
  }

  onDestroy(() => jobs.shownAtRows.delete(key))
</script>

<tr class={{ chosen: isTicked }}>
  <td class="tick">
    <input
      type="checkbox"
      aria-label="Compare {label}"
      checked={isTicked}
      onchange={({ currentTarget }) => ontick(currentTarget.checked)}
    />
  </td>
  <td class="grade"><GradeBadge grade={scan.grade} size={32} /></td>
  <th class="name breakable" scope="row">
    <a class="link" href="/scans/{scan.id}">{scan.repo.name}</a> <span class="muted small">{scope}</span>
    <span class="tag muted" title="Its figures are by {RULERS[scan.ruler].name}">
      {RULER_LABELS[scan.ruler]}
    </span>
    {#if scan.group}<span class="tag" title="Its group">{scan.group}</span>{/if}
    {#if scan.news}
      <span class={['tag', scan.news.isQuiet ? 'muted' : 'news']} title={scan.news.headline}>
        {scan.news.isQuiet ? 'New commits' : 'News'}
      </span>
    {/if}
    {#if scan.warnings.some(({ code }) => code === 'old-engine')}
      <span class="tag muted" title="Rescan to count it with this one">Another engine</span>
    {/if}
    <p class="muted small">{scan.repo.source}</p>
    {#each scan.warnings.filter(({ code }) => code === 'unmatched-glob') as { message } (message)}
      <p class="warning small">{message}</p>
    {/each}
  </th>
  {#each METRIC_IDS as metric (metric)}
    {const trend = $derived(scan.trends[metric])}
    <td class="metric">
      <div>
        <span class="label muted small">{METRIC_NAMES[metric]}</span>
        <MetricSparkline values={scan.courses[metric]} {metric} />
        <p>
          <strong>{isRatio(metric) ? formatRatio(trend.now) : formatCompact(trend.now ?? 0)}</strong>
          <span class="small"><TrendMark {trend} /></span>
        </p>
      </div>
    </td>
  {/each}
  <td class="alerts number">
    <span class={['tag', scan.openAlerts > 0 ? 'bad' : 'muted']}>
      {scan.openAlerts} <span class="label">open {scan.openAlerts === 1 ? 'alert' : 'alerts'}</span>
    </span>
  </td>
  <td class="when muted small nowrap">
    <time datetime={isoTime(scan.scannedAtMs)}>{timeAgo(scan.scannedAtMs)}</time>
    {#if job?.outcome}<p class="good" role="status">
        {job.outcome.wasUpToDate ? 'Up to date' : 'Updated'}
      </p>{/if}
  </td>
  <td class="buttons number">
    <button
      class="button quiet"
      title="Rescan"
      aria-label="Rescan {label}"
      onclick={() => action.run(rescan)}
    >
      <Icon name="rescan" />
    </button>
    <button class="button quiet" title="Delete" aria-label="Delete {label}" onclick={ondelete}>
      <Icon name="trash" />
    </button>
  </td>
</tr>
{#if action.problem}
  <tr class="answer"><td colspan="9"><Notice tone="error" {...action.problem} /></td></tr>
{:else if job?.state === 'running' || job?.state === 'failed'}
  <tr class="answer"><td colspan="9"><JobProgress {job} /></td></tr>
{/if}

<style>
  .tick,
  .grade {
    width: 1px;
    padding-right: 0;
  }
  .tick {
    padding-left: 16px;
  }
  .news {
    background: var(--accent);
    color: var(--on-accent);
  }
  .warning {
    color: var(--warn);
  }
  .answer {
    border-top: 0;
  }
  .answer td {
    flex: 1;
    padding: 0 16px 12px;
  }
  input {
    display: block;
  }
  a,
  strong {
    font-weight: 600;
  }
  .metric div {
    display: flex;
    align-items: center;
    gap: 10px;
  }
  .metric p {
    display: grid;
    line-height: 1.3;
  }
  .label {
    display: none;
  }
  @media (max-width: 1100px) {
    tr {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      padding: 6px 0;
    }
    .tick,
    .grade {
      width: auto;
    }
    .name {
      width: calc(100% - 76px);
    }
    .metric {
      width: 33.3%;
      padding: 4px 0 4px 16px;
    }
    .metric div {
      display: grid;
      gap: 0;
    }
    .label {
      display: inline;
    }
    .alerts {
      padding-left: 16px;
    }
    .buttons {
      margin-left: auto;
    }
  }
</style>
