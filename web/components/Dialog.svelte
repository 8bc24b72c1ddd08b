<!-- A modal dialog. It is open for as long as it is rendered. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import Icon from './Icon.svelte'

  interface Props {
    title: string
    width?: string
    onclose: () => void
    children: Snippet
  }

  const { title, width = '620px', onclose, children }: Props = $props()
  const id = $props.id()

  function show(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement
    dialog.showModal()
    return () => opener instanceof HTMLElement && opener.focus({ preventScroll: true })
  }
</script>

<dialog class="card" aria-labelledby={id} closedby="any" style:width {onclose} {@attach show}>
  <div class="head bar spread padded">
    <h2 {id} class="breakable">{title}</h2>
    <button class="button quiet" aria-label="Close" onclick={onclose}><Icon name="close" /></button>
  </div>
  <div class="body stack padded">{@render children()}</div>
</dialog>

<style>
  dialog {
    display: flex;
    flex-direction: column;
    max-width: calc(100vw - 16px);
    max-height: calc(100dvh - 32px);
    padding: 0;
    color: inherit;
    box-shadow: 0 20px 60px #0005;
  }
  dialog::backdrop {
    background: #0a0e1499;
  }
  .head {
    padding-block: 10px;
    border-bottom: 1px solid var(--border);
  }
  .body {
    overflow: auto;
  }
</style>
