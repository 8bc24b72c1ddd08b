<script lang="ts">
  import { Action } from '../state/resource.svelte.ts'
  import Notice from './Notice.svelte'

  interface Props {
    label: string
    title: string
    textOf: () => Promise<string> | string
  }

  const { label, title, textOf }: Props = $props()

  const action = new Action()
  let isCopied = $state(false)

  const copy = (): Promise<void> =>
    action.run(async () => {
      const text = Promise.resolve(textOf())
      // Safari lets a page copy only during the click, so the clipboard is handed a promise.
      await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })])])
      isCopied = true
    })
</script>

<!-- Its text changes, and must not move the next button from under the pointer. -->
<button
  class="link nowrap"
  type="button"
  style:min-width="{label.length * 0.55}em"
  {title}
  aria-live="polite"
  onclick={copy}
  onblur={() => (isCopied = false)}
>
  {isCopied ? 'Copied' : label}
</button>
{#if action.problem}<Notice tone="error" {...action.problem} />{/if}
