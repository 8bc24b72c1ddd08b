<!-- The commit that opened an alert, once it is known. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte'
  import CommitLink from '../CommitLink.svelte'

  const link: ComponentProps<typeof CommitLink> = $props()
</script>

<p class="muted small">Began in <CommitLink {...link} /> {link.cause.subject}</p>
