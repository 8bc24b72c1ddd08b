<!-- An exported report. It has no server, so its view lives in memory and not in the address. -->
<script lang="ts">
  import { RULERS } from '../../core/rulers/index.ts'
  import { describeFilters } from '../../core/select/filters.ts'
  import type { Report } from '../../server/app/comparison.ts'
  import { X_AXES, type XAxis } from '../charts/axes.ts'
  import AgainstChoice from '../components/AgainstChoice.svelte'
  import Notice from '../components/Notice.svelte'
  import Segmented from '../components/Segmented.svelte'
  import TopBar from '../components/TopBar.svelte'
  import Comparison from './compare/Comparison.svelte'
  import { DEFAULT_VIEW } from './compare/view.ts'
  import AlertList from './repository/alerts/AlertList.svelte'
  import SampleTable from './repository/evidence/SampleTable.svelte'
  import ScanTitle from './repository/ScanTitle.svelte'
  import type { Selection } from './repository/selection.ts'
  import TrajectoryView from './repository/trajectory/TrajectoryView.svelte'

  const { report }: { report: Report } = $props()

  let view = $state.raw(DEFAULT_VIEW)
  let axis = $state<XAxis>('progress')
  let selection = $state.raw<Selection>()
  const select = (chosen: Selection | undefined): void => void (selection = chosen)
  const title = $derived(
    'scan' in report ? report.scan.repo.name : `${report.comparison.scans.length} scans compared`,
  )
  const { ruler } = $derived('scan' in report ? report.trajectory : report.comparison)
  const filtered = $derived([`by ${RULERS[ruler].name}`, ...describeFilters(report.filters)])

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
    <div class="row spread">
      <ScanTitle {scan} note={[...filtered, `engine ${scan.engine}`].join(' · ')} />
      <div class="row">
        {#if ruler === 'paper'}<AgainstChoice
            against={view.against}
            onchange={(against) => (view = { ...view, against })}
          />{/if}
        <Segmented label="X axis" options={X_AXES} value={axis} onchange={(x) => (axis = x)} />
      </div>
    </div>
    {#each trajectory.warnings as { message, hint } (message)}<Notice {message} {hint} />{/each}
    <TrajectoryView
      name={scan.repo.name}
      {trajectory}
      {axis}
      against={view.against}
      panelWarnings={report.panelWarnings}
      beside={report}
      {selection}
      onselect={select}
    >
      <AlertList {trajectory} onselect={select} />
    </TrajectoryView>
    <section class="card padded stack">
      <h2>Samples</h2>
      <SampleTable samples={trajectory.samples} site={scan.facts.site} {selection} onselect={select} />
    </section>
  {:else}
    <div>
      <h1>{title}</h1>
      <p class="muted">{filtered.join(' · ')}</p>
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
