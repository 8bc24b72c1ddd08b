<!-- An exported report. It has no server, so its view lives in memory and not in the address. -->
<script lang="ts">
  import { FIRST_ALERTS, pageOfAlerts } from '../../core/analysis/trajectory/alert-pages.ts'
  import { headLabelOf, isoDate } from '../../core/model/format.ts'
  import { RULERS } from '../../core/rulers/index.ts'
  import { describeFilters } from '../../core/select/filters.ts'
  import type { Head, Report } from '../../server/app/comparison.ts'
  import Notice from '../components/Notice.svelte'
  import TopBar from '../components/TopBar.svelte'
  import Comparison from './compare/Comparison.svelte'
  import { compareViewIn } from './compare/view.ts'
  import AlertCard from './repository/alerts/AlertCard.svelte'
  import AlertList from './repository/alerts/AlertList.svelte'
  import AlertOrigin from './repository/alerts/AlertOrigin.svelte'
  import SampleTable from './repository/evidence/SampleTable.svelte'
  import ScanTitle from './repository/ScanTitle.svelte'
  import type { Selection } from './repository/selection.ts'
  import { chartViewIn } from './repository/trajectory/chart-view.ts'
  import TrajectoryView from './repository/trajectory/TrajectoryView.svelte'

  const { report }: { report: Report } = $props()

  const opening = $derived(new URLSearchParams(report.view))
  let view = $derived(compareViewIn(opening))
  let chartView = $derived(chartViewIn(opening))
  let alertQuery = $state.raw(FIRST_ALERTS)
  let selection = $state.raw<Selection>()
  const select = (chosen: Selection | undefined): void => void (selection = chosen)
  const title = $derived(
    'scan' in report ? report.scan.repo.name : `${report.comparison.scans.length} scans compared`,
  )
  const { ruler } = $derived('scan' in report ? report.trajectory : report.comparison)
  const filtered = $derived([`by ${RULERS[ruler].name}`, ...describeFilters(report.filters)])

  const dateOf = ({ head, facts }: Pick<Head, 'head' | 'facts'>): string[] =>
    head ? [isoDate(facts.weeksEndMs)] : []

  const METHODS = {
    paper:
      'Verbosity is the share of lines that are cloned or flagged by a rule. Erosion is the share of complexity mass in functions above CC 10. The method and the means are from SlopCodeBench v1 (arXiv 2603.24755)',
    review:
      'Verbosity is the share of product code that is copied, unused or advised against. Erosion is the share of complexity mass in tangled functions, whose CC and cognitive complexity both pass 10. The formulas are from SlopCodeBench v1 (arXiv 2603.24755), and the means from public projects',
  }
</script>

<svelte:head><title>{title} · Slopeline report</title></svelte:head>

<TopBar><span class="muted">Report</span></TopBar>
<main class="stack">
  {#if 'scan' in report}
    {const { scan, trajectory } = $derived(report)}
    {const found = $derived(pageOfAlerts(trajectory.alerts, alertQuery))}
    <ScanTitle {scan} note={[...dateOf(scan), ...filtered, `engine ${scan.engine}`].join(' · ')} />
    {#each trajectory.warnings as { message, hint } (message)}<Notice {message} {hint} />{/each}
    <TrajectoryView
      page={report}
      view={chartView}
      onview={(chosen) => (chartView = chosen)}
      marked={found.groups.flat()}
      {selection}
      onselect={select}
    >
      <AlertList bind:query={alertQuery} {found}>
        {#snippet card(alerts)}
          <AlertCard {alerts} samples={trajectory.samples} onselect={select}>
            {#snippet origin({ cause })}
              {#if cause}<AlertOrigin {cause} site={scan.facts.site} oncommit={undefined} />{/if}
            {/snippet}
          </AlertCard>
        {/snippet}
      </AlertList>
    </TrajectoryView>
    <section class="card padded stack">
      <h2>Samples</h2>
      <SampleTable samples={trajectory.samples} site={scan.facts.site} {selection} onselect={select} />
    </section>
  {:else}
    <div>
      <h1>{title}</h1>
      <p class="muted">{filtered.join(' · ')}</p>
      <ul class="plain muted small breakable">
        {#each report.heads as scan (scan)}
          <li>{scan.label}: {[headLabelOf(scan), ...dateOf(scan)].join(', ')}</li>
        {/each}
      </ul>
    </div>
    <Comparison
      comparison={report.comparison}
      {view}
      onchange={(changes) => (view = { ...view, ...changes })}
    />
  {/if}
  <p class="muted small">
    {METHODS[ruler]}; the grade's scale is slopify's. A score never says who wrote the code.
  </p>
</main>
