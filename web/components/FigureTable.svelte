<!-- Named rows of figures. The first title stands over the names. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import Scroller from './Scroller.svelte'

  interface Props {
    label: string
    titles: string[]
    rows: string[][]
    class?: string
    /** Draws the name of the row at a position, where text will not do. */
    nameAt?: Snippet<[number]>
  }

  const { label, titles, rows, class: look, nameAt }: Props = $props()
</script>

<Scroller {label}>
  <table class={look}>
    <thead>
      <tr>
        {#each titles as title, column (column)}
          {#if title}<th class={{ number: column > 0 }}>{title}</th>{:else}<td></td>{/if}
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as [name, ...figures], position (position)}
        <tr>
          <th scope="row" class="nowrap">
            {#if nameAt}{@render nameAt(position)}{:else}{name}{/if}
          </th>
          {#each figures as figure, column (column)}<td class="number">{figure}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
</Scroller>
