<!-- Like with like: a slope beside measured slopes, and growth beside growth. -->
<script lang="ts">
  import type { Trend } from '../../../../core/analysis/trajectory/trend.ts'
  import { formatGrowth, formatPercent, formatSlope, signed } from '../../../../core/model/format.ts'
  import { isRatio, METRICS } from '../../../../core/rulers/metrics/index.ts'
  import { AUTHORS, type Reference } from '../../../../core/rulers/reference.ts'

  const { trend, reference, details }: { trend: Trend; reference: Reference; details: boolean } = $props()

  const { metric, slope, low, high, line, growthOfCodeBase } = $derived(trend)
  const roseIn = $derived(reference.roseIn[metric])
  const aside = $derived.by(() => {
    if (!line) return ''
    return isRatio(metric)
      ? `${formatSlope(low)} to ${formatSlope(high)}`
      : `${signed(line.end - line.start)} ${METRICS[metric].unit}`
  })
</script>

<table class="small tight">
  <thead>
    <tr>
      <td></td>
      <th colspan="2">This code</th>
      {#each AUTHORS as author (author)}
        <th class={['number', author]}>{reference.shortNames[author]}</th>
      {/each}
    </tr>
  </thead>
  <tbody>
    <tr>
      <th scope="row" class="muted" title="The fitted change over the whole range">Slope</th>
      <td class="own">{formatSlope(slope)}</td>
      <td class="aside muted" title={`95% interval: ${formatSlope(low)} to ${formatSlope(high)}`}>
        {aside && `(${aside})`}
      </td>
      {#each AUTHORS as author (author)}
        <td class="number">{formatSlope(reference.slopes[metric]?.[author] ?? null)}</td>
      {/each}
    </tr>
    {#if details}
      <tr>
        <th scope="row" class="muted">Growth</th>
        <td class="own" colspan="2">
          {formatGrowth(growthOfCodeBase)}{#if growthOfCodeBase === null && trend.first === 0}<span
              class="muted"
            >
              from zero
            </span>{/if}
        </td>
        {#each AUTHORS as author (author)}
          <td class="number">
            {roseIn
              ? `${formatPercent(roseIn[author])} rose`
              : formatGrowth(reference.growth[metric]?.[author] ?? null)}
          </td>
        {/each}
      </tr>
    {/if}
  </tbody>
</table>

<style>
  [scope='row'],
  .own {
    width: 54px;
  }
  .number {
    --inset: 6px;
    width: 68px;
  }
  .own {
    font-weight: 600;
  }
  .own span {
    margin-left: 4px;
    font-weight: 400;
  }
  @media (max-width: 480px) {
    .aside {
      font-size: 10.5px;
    }
    .number {
      width: 62px;
      font-size: 11.5px;
    }
  }
</style>
