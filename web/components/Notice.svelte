<!-- A warning or an error, with its next step. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import Icon from './Icon.svelte'
  import Prose from './Prose.svelte'

  interface Props {
    tone?: 'warning' | 'error'
    /** What it is about, where that is not plain from the page. */
    source?: string
    message: string
    hint: string
    children?: Snippet
  }

  const { tone = 'warning', source, message, hint, children }: Props = $props()
</script>

<div class={['notice', tone]} role={tone === 'error' ? 'alert' : 'status'}>
  <span class="sign"><Icon name="warning" /></span>
  <div class="breakable">
    <p class="message">
      {#if source && !message.includes(source)}{`${source}: `}{/if}{message}
    </p>
    <p class="muted"><Prose text={hint} /></p>
  </div>
  {#if children}<div class="row">{@render children()}</div>{/if}
</div>

<style>
  .notice {
    --tone: var(--warn);
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px 10px;
    padding: 10px 14px;
    border: 1px solid color-mix(in srgb, var(--tone) 35%, var(--surface));
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--tone) 6%, var(--surface));
  }
  .error {
    --tone: var(--bad);
  }
  .sign {
    align-self: start;
    padding-top: 2px;
    color: var(--tone);
  }
  .breakable {
    flex: 1 1 240px;
  }
  .message {
    font-weight: 500;
  }
</style>
