<script lang="ts">
  import Icon from './Icon.svelte'

  const { href, label }: { href: string; label: string } = $props()
</script>

<a class="button" {href} download><Icon name="download" size={14} />{label}</a>
