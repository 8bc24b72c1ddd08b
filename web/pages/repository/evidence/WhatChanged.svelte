<script lang="ts">
  import { plural } from '../../../../core/model/format.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import Loaded from '../../../components/Loaded.svelte'
  import Notice from '../../../components/Notice.svelte'
  import { answer, api } from '../../../state/api.ts'
  import { Resource } from '../../../state/resource.svelte.ts'
  import { about } from '../scan-request.ts'
  import MoverColumns from './MoverColumns.svelte'

  const { page, from, to }: { page: ScanView; from: number; to: number } = $props()

  const movers = new Resource(() =>
    answer(api.scans[':id'].movers.$get(about(page, { from: String(from), to: String(to) }))),
  )
  const jumps = $derived(page.trajectory.scopeJumps.filter(({ index }) => index > from && index <= to))
</script>

{#if from === to}
  <p class="muted">
    {to === 1
      ? 'The first sample is the baseline: nothing came before it. Its problems are in the review queue.'
      : 'Choose two different samples.'}
  </p>
{:else}
  {#each jumps as jump (jump)}
    <Notice
      message="The scope jumped at sample {jump.index}: {jump.path} {jump.lines > 0
        ? 'came'
        : 'went'}, with {plural(Math.abs(jump.lines), 'line')}."
      hint="The ratios before and after it describe different code."
    />
  {/each}
  <Loaded resource={movers}>
    {#snippet children(loaded)}
      <MoverColumns
        movers={loaded}
        ruler={page.trajectory.ruler}
        across={{ from, to, sampleCount: page.trajectory.samples.length }}
      />
    {/snippet}
  </Loaded>
{/if}
