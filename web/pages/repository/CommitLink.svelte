<!-- A commit opens at its host where there is one, and else among the scan's own commits. -->
<script lang="ts">
  import type { Cause } from '../../../core/analysis/causes/cause.ts'
  import { shortCommit } from '../../../core/model/format.ts'
  import { commitUrl, type Site } from '../../../core/model/links.ts'

  interface Props {
    cause: Cause
    site: Site | null | undefined
    oncommit: ((cause: Cause) => void) | undefined
  }

  const { cause, site, oncommit }: Props = $props()

  const label = $derived(shortCommit(cause.commit))
</script>

{#if site}
  <a href={commitUrl(site, cause.commit)} target="_blank" rel="noreferrer"><code>{label}</code></a>
{:else if oncommit && (cause.sample ?? 1) > 1}
  <button class="link" onclick={() => oncommit(cause)}><code>{label}</code></button>
{:else}
  <code>{label}</code>
{/if}

<style>
  button {
    text-decoration: underline;
  }
</style>
