<script lang="ts">
  import { formatCount } from '../../../core/model/format.ts'
  import { METRIC_IDS, METRIC_NAMES } from '../../../core/rulers/metrics/index.ts'
  import type { BriefScan } from '../../../server/app/comparison-page.ts'
  import GradeBadge from '../../components/GradeBadge.svelte'
  import Scroller from '../../components/Scroller.svelte'
  import TrendMark from '../../components/TrendMark.svelte'
  import { formatScore } from '../../format.ts'
  import ScanLink from './ScanLink.svelte'

  interface Props {
    scans: BriefScan[]
    reasons: string[]
    sort: string
    onsort: (sort: string) => void
  }

  const { scans, reasons, sort, onsort }: Props = $props()

  interface Column {
    key: string
    title: string
    valueOf: (scan: BriefScan) => number | string | null
  }

  const COLUMNS: Column[] = [
    { key: 'name', title: 'Repository', valueOf: ({ label }) => label },
    { key: 'grade', title: 'Grade', valueOf: ({ grade }) => grade?.score ?? null },
    ...METRIC_IDS.flatMap((metric): Column[] => [
      { key: metric, title: METRIC_NAMES[metric], valueOf: ({ trends }) => trends[metric].now },
      {
        key: `${metric}-slope`,
        title: `${METRIC_NAMES[metric]} slope`,
        valueOf: ({ trends }) => trends[metric].slope,
      },
    ]),
    { key: 'alerts', title: 'Open alerts', valueOf: ({ openAlerts }) => openAlerts },
    { key: 'samples', title: 'Samples', valueOf: ({ courses }) => courses.seconds.length },
  ]

  const isDescending = $derived(sort.startsWith('-'))
  const sortedBy = $derived(COLUMNS.find(({ key }) => key === sort.replace(/^-/, '')))

  /** Unknown values come last in either direction. */
  function compare(a: BriefScan, b: BriefScan): number {
    if (!sortedBy) return b.slide - a.slide
    const [first, second] = [sortedBy.valueOf(a), sortedBy.valueOf(b)]
    if (first === null || second === null) return Number(first === null) - Number(second === null)
    const order =
      typeof first === 'string'
        ? first.localeCompare(String(second), 'en', { numeric: true })
        : first - Number(second)
    return isDescending ? -order : order
  }

  /** Figures start with the largest, and names with A. A second click turns the order round. */
  function sortBy({ key }: Column): void {
    const first = key === 'name' ? key : `-${key}`
    const reversed = key === 'name' ? `-${key}` : key
    onsort(sort === first ? reversed : first)
  }
</script>

<Scroller label="Compared scans">
  <table>
    <thead>
      <tr>
        {#each COLUMNS as column (column.key)}
          {const direction = $derived(isDescending ? 'descending' : 'ascending')}
          <th
            class={{ number: column.key !== 'name' }}
            aria-sort={column === sortedBy ? direction : undefined}
          >
            <button class="link" onclick={() => sortBy(column)}>{column.title}</button>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each scans.toSorted(compare) as scan (scan)}
        <tr>
          <th scope="row" class="nowrap">
            <ScanLink {scan} />
            {#if scan.group}<span class="tag">{scan.group}</span>{/if}
          </th>
          <td class="number" title={scan.indicative.map((reason) => reasons[reason]).join(' ')}>
            {#if scan.grade && scan.indicative.length > 0}<span class="muted small">indicative</span>{/if}
            <GradeBadge grade={scan.grade} size={22} />
          </td>
          {#each METRIC_IDS as metric (metric)}
            {const trend = $derived(scan.trends[metric])}
            <td class="number">{formatScore(metric, trend.now)}</td>
            <td class="number"><TrendMark trend={{ ...trend, metric }} /></td>
          {/each}
          <td class="number">{formatCount(scan.openAlerts)}</td>
          <td class="number">{scan.courses.seconds.length}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</Scroller>

<style>
  thead button {
    color: inherit;
  }
  [aria-sort] {
    color: var(--text);
  }
  [aria-sort='ascending'] button::after {
    content: ' ↑' / '';
  }
  [aria-sort='descending'] button::after {
    content: ' ↓' / '';
  }
</style>
