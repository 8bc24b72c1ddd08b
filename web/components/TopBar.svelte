<script lang="ts">
  import type { Snippet } from 'svelte'
  import { theme } from '../state/theme.svelte.ts'
  import Icon from './Icon.svelte'

  const { children }: { children: Snippet } = $props()

  $effect.pre(() => theme.apply())
</script>

<header>
  <div class="top bar">
    <span class="brand bar">
      <span class="mark"><Icon name="logo" size={20} /></span><span class="name">Slopeline</span>
    </span>
    {@render children()}
    <button
      class="button quiet"
      aria-label="Switch to the {theme.name === 'dark' ? 'light' : 'dark'} theme"
      onclick={() => theme.toggle()}
    >
      <Icon name={theme.name === 'dark' ? 'sun' : 'moon'} />
    </button>
  </div>
</header>

<style>
  header {
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }
  .top {
    gap: clamp(8px, 2vw, 24px);
    max-width: 1400px;
    height: 52px;
    margin: 0 auto;
    padding: 0 clamp(12px, 3vw, 32px);
  }
  .brand {
    gap: 9px;
    font-size: 16px;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
  .mark {
    display: grid;
    padding: 3px;
    border-radius: 7px;
    background: var(--accent);
    color: var(--on-accent);
  }
  button {
    margin-left: auto;
  }
  @media (max-width: 480px) {
    .name {
      display: none;
    }
  }
</style>
