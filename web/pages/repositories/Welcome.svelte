<script lang="ts">
  import Sparkline from '../../components/Sparkline.svelte'

  const { onpick }: { onpick: (source: string) => void } = $props()

  const EXAMPLES = ['pallets/flask', 'honojs/hono']
  const METRIC_IDS = [
    {
      name: 'Verbosity',
      meaning: 'The share of lines that are cloned or needlessly wordy.',
      sketch: [2, 2.2, 2.1, 2.8, 3, 3.9, 4.2],
    },
    {
      name: 'Erosion',
      meaning: 'The share of complexity that sits in functions too tangled to change safely.',
      sketch: [1, 1, 1.4, 1.3, 2.6, 3.1, 4.4],
    },
    {
      name: 'ΔLOC',
      meaning: 'How fast the code grows, sample by sample and week by week.',
      sketch: [1, 1.6, 2, 2.9, 2.7, 3.5, 4],
    },
  ]
</script>

<section class="card">
  <h2>No repository yet</h2>
  <p class="muted">
    Paste a git URL or a local path above, or try
    {#each EXAMPLES as example, position (example)}
      {position > 0 ? ' or ' : ''}<button
        class="link"
        onclick={() => onpick(`https://github.com/${example}`)}
      >
        {example}
      </button>
    {/each}
  </p>
  <dl>
    {#each METRIC_IDS as { name, meaning, sketch } (name)}
      <div>
        <dt><Sparkline values={sketch} /><br />{name}</dt>
        <dd class="muted">{meaning}</dd>
      </div>
    {/each}
  </dl>
  <p class="muted small">Your code stays on this machine, and nothing in the repository is changed or run.</p>
</section>

<style>
  section {
    padding: 48px 20px 32px;
    text-align: center;
  }
  h2 {
    font-size: 18px;
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 28px 48px;
    margin: 40px 0;
  }
  dl div {
    width: 230px;
  }
  dt {
    font-weight: 600;
  }
</style>
