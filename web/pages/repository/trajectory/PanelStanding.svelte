<!-- The scan's percentile for each figure, over a strip with every project of its panel. -->
<script lang="ts">
  import { RANKED, type Standing } from '../../../../core/analysis/panels/standing.ts'
  import { formatCount } from '../../../../core/model/format.ts'
  import { panelBy } from '../../../../core/rulers/panels/panels.ts'
  import { AUTHORS } from '../../../../core/rulers/reference.ts'
  import { describePooling, PERCENTILE_NOTES } from '../../../../core/text/panels.ts'

  const { standing }: { standing: Standing } = $props()

  const ROWS = { human: 8, agent: 19 }

  const panel = $derived(panelBy(standing.ruler, standing.panel))

  function placeAmong(values: number[]): (value: number) => string {
    const [least, most] = [Math.min(...values), Math.max(...values)]
    return (value) => `${3 + (94 * (value - least)) / (most - least)}%`
  }
</script>

<section class="card padded stack" aria-label="Standing in the panel">
  <div class="row spread">
    <h2>In the {panel.name} panel</h2>
    <p class="row small">
      <span class="human">● {panel.human.length} human</span>
      <span class="agent">○ {panel.agent.length} agent-built</span>
      <span>│ this code</span>
    </p>
  </div>
  <dl>
    {#each RANKED as { name, ofMember }, position (name)}
      {const own = $derived(standing.percentiles[position]?.value ?? null)}
      {const placeOf = $derived(placeAmong([...panel.human, ...panel.agent].map(ofMember).concat(own ?? [])))}
      <div>
        <dt class="muted small">{name}</dt>
        <dd>
          <span class="muted small">percentile</span>
          <strong class="headline-figure">
            {formatCount(standing.percentiles[position]?.percentile ?? null)}
          </strong>
          <svg aria-hidden="true">
            {#each AUTHORS as author (author)}
              {#each panel[author] as member (member.repository)}
                <circle class={author} cx={placeOf(ofMember(member))} cy={ROWS[author]} r="3">
                  <title>{member.repository}</title>
                </circle>
              {/each}
            {/each}
            {#if own !== null}<line x1={placeOf(own)} x2={placeOf(own)} y2="100%" />{/if}
          </svg>
        </dd>
      </div>
    {/each}
  </dl>
  <p class="muted small">{PERCENTILE_NOTES[standing.ruler]} {describePooling(panel)}</p>
</section>

<style>
  section {
    --gap: 10px;
  }
  p {
    column-gap: 14px;
  }
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(140px, 1fr));
    gap: 10px 28px;
  }
  svg {
    display: block;
    width: 100%;
    height: 27px;
    border-radius: 5px;
    background: var(--raised);
  }
  .human {
    fill: var(--human);
    fill-opacity: 0.7;
  }
  .agent {
    fill: transparent;
    stroke: var(--agent);
  }
  line {
    stroke: var(--text);
    stroke-width: 2;
  }
</style>
