<!-- One commit of the ledger: what it moved, and the marks that it bears. -->
<script lang="ts">
  import type { LedgerRow } from '../../../../core/analysis/ledger/rows.ts'
  import { plural, shortCommit } from '../../../../core/model/format.ts'
  import { commitUrl } from '../../../../core/model/links.ts'
  import { describeTally } from '../../../../core/text/agents.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import Loaded from '../../../components/Loaded.svelte'
  import Notice from '../../../components/Notice.svelte'
  import { answer, api } from '../../../state/api.ts'
  import { Resource } from '../../../state/resource.svelte.ts'
  import MoverColumns from '../evidence/MoverColumns.svelte'
  import ShortList from '../evidence/ShortList.svelte'
  import { about } from '../scan-request.ts'

  const { page, row, sample }: { page: ScanView; row: LedgerRow; sample: number | null } = $props()

  const commit = $derived(row.commit)
  const { site } = $derived(page.scan.facts)
  const detail = new Resource(() =>
    answer(api.scans[':id'].commit.$get(about(page, { commit, ...(sample && { sample: String(sample) }) }))),
  )
</script>

<Loaded resource={detail}>
  {#snippet children({ movers, marks })}
    <p class="breakable">
      <code>{shortCommit(commit)}</code>
      {row.subject}
      <span class="muted small">
        · {row.delta ? plural(row.files, 'scored file') : 'the first of the range, and so its baseline'}
        {#if site}· <a href={commitUrl(site, commit)} target="_blank" rel="noreferrer">
            Open on {site.host}
          </a>{/if}
      </span>
    </p>
    {#if row.isPartial}
      <Notice
        message="A file that this commit changed was past a limit, so it is not ranked."
        hint="Its lines count, but its flagged lines and mass are unknown."
      />
    {/if}
    {#if row.delta}<MoverColumns {movers} ruler={page.trajectory.ruler} across={{ commit }} />{/if}
    {#if marks.length > 0}
      <section aria-label="Agent marks">
        <h3>
          Agent marks
          {#if row.commits > 1}<span class="muted">{describeTally(row.marks)}</span>{/if}
        </h3>
        <ShortList items={marks} first={3} empty="">
          {#snippet row(mark)}
            <p class="small breakable"><code>{shortCommit(mark.commit)}</code> {mark.subject}</p>
            <p class="muted small breakable">{mark.agent} · <code>{mark.evidence}</code></p>
          {/snippet}
        </ShortList>
      </section>
    {/if}
  {/snippet}
</Loaded>
