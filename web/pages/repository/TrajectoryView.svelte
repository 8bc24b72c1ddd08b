<!-- The answer, then the picture, with the alerts beside it. The dashboard and the exported report share it. -->
<script lang="ts">
  import type { ComponentProps, Snippet } from 'svelte'
  import TrajectoryCharts from './TrajectoryCharts.svelte'
  import Verdict from './Verdict.svelte'

  const { children, ...charts }: ComponentProps<typeof TrajectoryCharts> & { children: Snippet } = $props()
</script>

<Verdict trajectory={charts.trajectory} />
<div class="columns">
  <TrajectoryCharts {...charts} />
  <div class="side">{@render children()}</div>
</div>

<style>
  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
  }
  .side {
    display: grid;
  }
  @media (min-width: 1100px) {
    .columns {
      grid-template-columns: minmax(0, 1fr) 380px;
    }
    /* The charts set the height, and a long list scrolls beside them. */
    .side {
      contain: size;
      grid-template-rows: minmax(0, 1fr);
    }
  }
</style>
