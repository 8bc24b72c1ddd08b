<!-- One segment's marked commits, and how the code changed per commit before and after agents arrived. -->
<script lang="ts">
  import { markedShare } from '../../../../core/analysis/agents/incoming.ts'
  import type { AgentUse, Pace } from '../../../../core/analysis/trajectory/pace.ts'
  import type { Sample } from '../../../../core/analysis/trajectory/samples.ts'
  import { formatCount, formatPercent } from '../../../../core/model/format.ts'
  import { AMOUNTS } from '../../../../core/rulers/metrics/index.ts'
  import { describeArrival, describeTally, formatPace } from '../../../../core/text/agents.ts'
  import FigureTable from '../../../components/FigureTable.svelte'
  import { deltaName } from '../../../format.ts'

  const { agents, sample }: { agents: AgentUse; sample: Sample } = $props()

  const { marks } = $derived(sample)
  const rowOf = (side: string, pace: Pace | null): string[] => [
    side,
    ...AMOUNTS.map(({ delta }) => formatPace(pace?.[delta] ?? null)),
    formatCount(pace?.commits ?? null),
  ]
</script>

<div class="words">
  <div class="row">
    <h2>Agent-marked</h2>
    <span class="muted small">{describeArrival(agents)}</span>
  </div>
  <!-- Its text follows the pointer, and must not move the chart from under it. -->
  <p class="truncated">
    <strong class="headline-figure">{formatPercent(marks ? markedShare(marks) : null)}</strong>
    <span class="muted small">{marks ? describeTally(marks) : 'The first sample ends no segment'}</span>
  </p>
  <p class="muted small">In all {formatPercent(markedShare(agents))}: {describeTally(agents)}</p>
</div>
{#if agents.arrival}
  <FigureTable
    label="Change per commit, before and after agents arrived"
    class="small tight"
    titles={['Per commit', ...AMOUNTS.map(deltaName), 'Commits']}
    rows={[rowOf('Before', agents.before), rowOf('After', agents.after)]}
  />
{/if}

<style>
  .words {
    flex: 1 1 300px;
    min-width: 0;
  }
</style>
