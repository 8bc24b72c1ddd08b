<script lang="ts">
  import Icon from '../components/Icon.svelte'
  import type { LegendEntry } from './figure.ts'

  const { entries, title, ondownload }: { entries: LegendEntry[]; title: string; ondownload: () => void } =
    $props()
</script>

<div class="foot bar spread">
  <ul class="row plain muted">
    {#each entries as { label, colour, mark, dash }, position (position)}
      <li class="bar">
        <svg width={mark === 'line' ? 22 : 10} height="10" aria-hidden="true">
          {#if mark === 'line'}
            <path d="M0 5h22" stroke={colour} stroke-width="2" stroke-dasharray={dash?.join(' ')} />
          {:else if mark === 'dot' || mark === 'ring'}
            <circle
              cx="5"
              cy="5"
              r="4"
              fill={mark === 'dot' ? colour : 'none'}
              stroke={colour}
              stroke-width="1.5"
            />
          {:else}
            <path d={mark === 'area' ? 'M0 0h10v10H0z' : 'M5 0l5 10H0z'} fill={colour} />
          {/if}
        </svg>
        {label}
      </li>
    {/each}
  </ul>
  <button class="button quiet" aria-label="Download as PNG: {title}" onclick={ondownload}>
    <Icon name="download" size={13} />PNG
  </button>
</div>

<style>
  .foot {
    font-size: 12px;
  }
  ul {
    gap: 2px 14px;
  }
  li {
    gap: 5px;
    overflow-wrap: anywhere;
  }
  svg {
    flex: none;
  }
  button {
    min-height: 26px;
  }
</style>
