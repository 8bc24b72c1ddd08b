<script lang="ts">
  import { isoDate, plural, shortCommit, signed } from '../../../../core/model/format.ts'
  import { RULERS } from '../../../../core/rulers/index.ts'
  import { AMOUNT_IDS, METRIC_NAMES, RATIO_IDS } from '../../../../core/rulers/metrics/index.ts'
  import type { LedgerView } from '../../../../server/app/ledger.ts'
  import type { ScanView } from '../../../../server/app/trajectory.ts'
  import Icon from '../../../components/Icon.svelte'
  import { deltaName, formatScore, toneOf } from '../../../format.ts'
  import { param, setParams } from '../../../state/router.svelte.ts'
  import CommitDetail from './CommitDetail.svelte'

  interface Props {
    page: ScanView
    ledger: LedgerView
    /** The sample at which the stretch ends. Null is the last. */
    sample: number | null
  }

  const { page, ledger, sample }: Props = $props()

  const ratios = RATIO_IDS.toReversed()
  const amounts = $derived(AMOUNT_IDS.toReversed().map((id) => RULERS[page.trajectory.ruler].metrics[id]))

  const { rows, unit } = $derived(ledger)
  /** The worst is open until another is chosen, since it is the answer. */
  const opened = $derived(param('commit') ?? rows.find(({ harm }) => harm > 0)?.commit)
  const toggle = (commit: string): void =>
    setParams({ commit: commit === opened ? '' : commit }, { replace: true })
</script>

<table class="small" aria-label="Commits">
  <thead>
    <tr>
      <th>Commit</th>
      {#if unit}<th class="number minor" title={unit}>To the alert</th>{/if}
      {#each amounts as amount (amount)}<th class="number">{deltaName(amount)}</th>{/each}
      {#each ratios as id (id)}<th class="number minor">{METRIC_NAMES[id]}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as row (row.commit)}
      {const isOpen = $derived(row.commit === opened)}
      <tr class={{ chosen: isOpen }}>
        <th scope="row">
          <div class="commit bar spread">
            <button
              class="link bar"
              aria-expanded={isOpen}
              title={row.subject}
              onclick={() => toggle(row.commit)}
            >
              <Icon name="open" size={12} />
              <code class="minor">{shortCommit(row.commit)}</code>
              <span class="subject truncated">{row.subject}</span>
            </button>
            <span class="row muted">
              {#if row.isPartial}<span class="tag bad">partial</span>{/if}
              {#if row.commits > 1}<span class="nowrap">merges {plural(row.commits - 1, 'commit')}</span>{/if}
              <span class={{ tag: row.agent, marked: row.agent }}>
                {row.agent ?? (row.bot ? 'bot, unmarked' : 'unmarked')}
              </span>
              <span class="nowrap">{isoDate(row.committedAtMs)}</span>
            </span>
          </div>
        </th>
        {#if unit}<td class="number minor">{signed(row.harm)}</td>{/if}
        {#each amounts as amount (amount)}
          {const gain = $derived(row.delta?.[amount.numerator] ?? null)}
          <td class={['number', 'denominator' in amount && toneOf(Math.round(gain ?? 0))]}>{signed(gain)}</td>
        {/each}
        {#each ratios as id (id)}<td class="number minor">{formatScore(id, row[id])}</td>{/each}
      </tr>
      {#if isOpen}
        <tr>
          <td class="detail" colspan={amounts.length + ratios.length + (unit ? 2 : 1)}>
            <CommitDetail {page} {row} {sample} />
          </td>
        </tr>
      {/if}
    {/each}
  </tbody>
</table>

<style>
  [scope='row'] {
    width: 100%;
    max-width: 0;
    padding-block: 4px;
  }
  .commit {
    gap: 0 16px;
  }
  .commit .row {
    flex: none;
    gap: 0 12px;
  }
  button {
    min-width: 0;
    min-height: 26px;
  }
  [aria-expanded='true'] :global(svg) {
    rotate: 90deg;
  }
  .subject {
    color: var(--text);
    font-size: 13.5px;
  }
  .marked {
    color: var(--text);
  }
  .detail {
    max-width: 0;
    padding: 12px 10px 20px 30px;
    font-size: 14px;
  }
  @media (max-width: 900px) {
    .minor {
      display: none;
    }
    .commit {
      flex-direction: column;
      align-items: stretch;
    }
    thead th {
      vertical-align: bottom;
      white-space: normal;
    }
    th,
    td,
    .detail {
      padding-inline: 4px;
    }
  }
</style>
