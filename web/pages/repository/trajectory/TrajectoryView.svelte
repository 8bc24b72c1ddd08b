<!-- The answer, what to do, and then the picture with the alerts beside it. The dashboard and the exported report share it. -->
<script lang="ts">
  import type { ComponentProps, Snippet } from 'svelte'
  import { referenceFor } from '../../../../core/analysis/panels/reference.ts'
  import { captionOf } from '../../../../core/text/comparison.ts'
  import type { ShownScan } from '../../../../server/app/comparison.ts'
  import Notice from '../../../components/Notice.svelte'
  import { takeTurn } from '../../../turns.ts'
  import FixFirst from '../FixFirst.svelte'
  import PanelStanding from './PanelStanding.svelte'
  import TrajectoryCharts from './TrajectoryCharts.svelte'
  import Verdict from './Verdict.svelte'

  interface Props
    extends
      Omit<ComponentProps<typeof TrajectoryCharts>, 'reference' | 'name' | 'caption' | 'trajectory'>,
      Pick<ComponentProps<typeof FixFirst>, 'hrefOf' | 'oncommit'> {
    page: ShownScan
    children: Snippet
  }

  const { page, hrefOf, oncommit, children, ...charts }: Props = $props()

  const { scan, trajectory, priorities } = $derived(page)
  const { against } = $derived(charts.view)
  const caption = $derived(captionOf([scan], trajectory.ruler, page.filters))
  const isByPaper = $derived(trajectory.ruler === 'paper')
  const reference = $derived(
    isByPaper ? referenceFor(against, [trajectory.standing?.panel]) : trajectory.reference,
  )
</script>

<Verdict {page} />
{#if 'review' in page.grades}
  <FixFirst
    {priorities}
    commit={trajectory.samples.at(-1)?.commit ?? ''}
    site={scan.facts.site}
    {hrefOf}
    {oncommit}
  />
{/if}
<div class="columns">
  <TrajectoryCharts {...charts} name={scan.repo.name} {caption} {trajectory} {reference} />
  <div class="side">
    {#await takeTurn() then}{@render children()}{/await}
  </div>
</div>
{#if isByPaper && against === 'panel'}
  {#each page.panelWarnings as warning (warning.message)}<Notice {...warning} />{/each}
  {#if trajectory.standing}<PanelStanding standing={trajectory.standing} />{/if}
{/if}

<style>
  .columns {
    --columns: minmax(0, 1fr) 380px;
    gap: 12px;
  }
  .side {
    display: grid;
  }
  @media (min-width: 1100px) {
    /* The charts set the height, and a long list scrolls beside them. */
    .side {
      contain: size;
      grid-template-rows: minmax(0, 1fr);
    }
  }
</style>
