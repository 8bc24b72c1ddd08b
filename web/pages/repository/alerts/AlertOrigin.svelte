<!-- Which commits opened an alert: a count of them until they are scored, and then the one that did most. -->
<script lang="ts">
  import { commitsWithin } from '../../../../core/analysis/ledger/culprits.ts'
  import type { Sample } from '../../../../core/analysis/trajectory/samples.ts'
  import { plural, shortCommit } from '../../../../core/model/format.ts'
  import type { ShownAlert } from '../../../../core/text/alerts.ts'
  import type { Culprits } from '../../../../server/app/alerts.ts'

  interface Props {
    alert: ShownAlert
    samples: Sample[]
    culprits: Culprits
    onfind: ((alert: ShownAlert) => void) | undefined
  }

  const { alert, samples, culprits, onfind }: Props = $props()

  const commits = $derived(commitsWithin(samples, alert.from, alert.opened))
  const culprit = $derived(culprits[alert.key])
  const named = $derived(culprit ?? (commits === 1 ? samples[alert.opened - 1] : undefined))
</script>

<p class="muted small">
  <span>
    {#if named}
      {commits === 1 ? 'Began in' : 'Began mostly in'} <code>{shortCommit(named.commit)}</code>
      {named.subject}
    {:else if commits > 0}
      Began somewhere in these {plural(commits, 'commit')}
    {:else}
      Already there in the first sample
    {/if}
  </span>
  {#if onfind && commits > 0}
    <button class="link nowrap" onclick={() => onfind(alert)}>{culprit ? 'Show' : 'Find'} the commits</button>
  {/if}
</p>

<style>
  span {
    margin-right: 8px;
  }
  button {
    min-height: 24px;
    font-weight: 500;
  }
</style>
