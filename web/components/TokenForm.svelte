<!-- Tries a private repository again, with a token. -->
<script lang="ts">
  import type { Job } from '../../server/app/job-queue.ts'
  import { jobs } from '../state/jobs.svelte.ts'
  import { Action } from '../state/resource.svelte.ts'

  const { job }: { job: Job } = $props()

  const action = new Action()
  let token = $state('')
  let user = $state('')

  async function retry(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    await action.run(() => jobs.start(job.location, job.settings, { token, user }))
  }
</script>

<form class="row" onsubmit={retry}>
  <input
    class="field"
    type="password"
    autocomplete="off"
    aria-label="Access token"
    placeholder="Access token"
    title="It goes only to this host, and is kept in memory until Slopeline stops"
    required
    bind:value={token}
  />
  <input
    class="field"
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    aria-label="User name (optional)"
    placeholder="User name (optional)"
    title="Needed with a password, and with a token that has a user name of its own, such as a GitLab deploy token"
    bind:value={user}
  />
  <button class="button primary" disabled={action.isBusy}>Try with it</button>
  {#if action.problem}<span class="bad">{action.problem.message}</span>{/if}
</form>
