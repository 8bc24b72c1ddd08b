<!-- A labelled control, with what is wrong with its value below it. -->
<script lang="ts">
  import type { Snippet } from 'svelte'

  interface Control {
    id: string
    class: string
    'aria-invalid': boolean
    'aria-describedby': string | undefined
  }

  interface Props {
    label: string
    mistake?: string | undefined
    /** Puts a narrow control beside a long label. */
    isInline?: boolean
    /** Draws the control, with these attributes. */
    children: Snippet<[Control]>
  }

  const { label, mistake, isInline = false, children }: Props = $props()
  const id = $props.id()
</script>

<div class={{ inline: isInline }}>
  <label for={id}>{label}</label>
  {@render children({
    id,
    class: 'field',
    'aria-invalid': mistake !== undefined,
    'aria-describedby': mistake && `${id}-mistake`,
  })}
  {#if mistake}<p id="{id}-mistake" class="bad small breakable" role="alert">{mistake}</p>{/if}
</div>

<style>
  div {
    display: grid;
    align-content: start;
    gap: 4px 16px;
  }
  .inline {
    grid-template-columns: 1fr 90px;
    align-items: center;
    margin-top: 8px;
  }
  .inline p {
    grid-column: 1 / -1;
    text-align: right;
  }
</style>
