<!-- One segment's marked commits, and how the code changed per commit before and after agents arrived. -->
<script lang="ts">
  import { markedShare } from '../../../../core/analysis/agents/incoming.ts'
  import type { AgentUse } from '../../../../core/analysis/trajectory/pace.ts'
  import type { Sample } from '../../../../core/analysis/trajectory/samples.ts'
  import { formatCount, formatPercent } from '../../../../core/model/format.ts'
  import { AMOUNTS } from '../../../../core/rulers/metrics/index.ts'
  import { describeArrival, describeTally, formatPace } from '../../../../core/text/agents.ts'
  import { deltaName } from '../../../format.ts'

  const { agents, sample }: { agents: AgentUse; sample: Sample } = $props()

  const { marks } = $derived(sample)
  const sides = $derived(Object.entries({ Before: agents.before, After: agents.after }))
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
  <table class="small tight" aria-label="Change per commit, before and after agents arrived">
    <thead>
      <tr>
        <th>Per commit</th>
        {#each AMOUNTS as figure (figure)}<th class="number">{deltaName(figure)}</th>{/each}
        <th class="number">Commits</th>
      </tr>
    </thead>
    <tbody>
      {#each sides as [side, pace] (side)}
        <tr>
          <th scope="row" class="muted">{side}</th>
          {#each AMOUNTS as figure (figure)}<td class="number">
              {formatPace(pace?.[figure.delta] ?? null)}
            </td>{/each}
          <td class="number muted">{formatCount(pace?.commits ?? null)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  .words {
    flex: 1 1 300px;
    min-width: 0;
  }
</style>
