<!-- One choice among a few, all in view. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string
    options: Partial<Record<Value, string>>
    value: string
    isCompact?: boolean
    onchange: (value: Value) => void
  }

  const { label, options, value, isCompact = false, onchange }: Props = $props()
</script>

<div class={{ compact: isCompact }} role="group" aria-label={label}>
  {#each Object.keys(options) as Value[] as option (option)}
    <button aria-pressed={option === value} onclick={() => onchange(option)}>{options[option]}</button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex-wrap: wrap;
    padding: 2px;
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--raised);
  }
  button {
    min-height: 26px;
    padding: 2px 11px;
    border: 0;
    border-radius: 6px;
    background: none;
    color: var(--muted);
    font-size: 13px;
    font-weight: 500;
    white-space: nowrap;
    cursor: pointer;
  }
  .compact button {
    padding-inline: 7px;
    font-size: 12.5px;
  }
  button:hover {
    color: var(--text);
  }
  [aria-pressed='true'] {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--border-strong);
    color: var(--text);
  }
</style>
