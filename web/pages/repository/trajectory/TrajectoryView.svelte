<!-- The answer, then the picture, with the alerts beside it. The dashboard and the exported report share it. -->
<script lang="ts">
  import type { ComponentProps, Snippet } from 'svelte'
  import { referenceFor, type Against } from '../../../../core/analysis/panels/reference.ts'
  import type { Beside } from '../../../../server/app/beside.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import Notice from '../../../components/Notice.svelte'
  import { takeTurn } from '../../../turns.ts'
  import PanelStanding from './PanelStanding.svelte'
  import TrajectoryCharts from './TrajectoryCharts.svelte'
  import Verdict from './Verdict.svelte'

  interface Props extends Omit<ComponentProps<typeof TrajectoryCharts>, 'reference'> {
    against: Against
    panelWarnings: ScanView['panelWarnings']
    beside: Beside
    children: Snippet
  }

  const { against, panelWarnings, beside, children, ...charts }: Props = $props()

  const { trajectory } = $derived(charts)
  const isByPaper = $derived(trajectory.ruler === 'paper')
  const reference = $derived(isByPaper ? referenceFor(against, [trajectory]) : trajectory.reference)
</script>

<Verdict {trajectory} {beside} />
{#if isByPaper && against === 'panel'}
  {#each panelWarnings as warning (warning.message)}<Notice {...warning} />{/each}
  {#if trajectory.standing}<PanelStanding standing={trajectory.standing} />{/if}
{/if}
<div class="columns">
  <TrajectoryCharts {...charts} {reference} />
  <div class="side">
    {#await takeTurn() then}{@render children()}{/await}
  </div>
</div>

<style>
  .columns {
    --columns: minmax(0, 1fr) 380px;
    gap: 16px;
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
