<script lang="ts">
  import Notice from './components/Notice.svelte'
  import TopBar from './components/TopBar.svelte'
  import ComparePage from './pages/compare/ComparePage.svelte'
  import MethodPage from './pages/method/MethodPage.svelte'
  import RepositoriesPage from './pages/repositories/RepositoriesPage.svelte'
  import RepositoryPage from './pages/repository/RepositoryPage.svelte'
  import { jobs } from './state/jobs.svelte.ts'
  import { address, followLink } from './state/router.svelte.ts'

  const PAGES = { '/': 'Repositories', '/compare': 'Compare', '/method': 'Method' }

  const path = $derived(address.pathname)
  const scanId = $derived(/^\/scans\/([^/]+)$/.exec(path)?.[1])

  void jobs.refresh()
</script>

<svelte:document onclick={followLink} />

<a class="skip button" href="#main">Skip to the content</a>
<TopBar>
  <nav aria-label="Pages">
    {#each Object.entries(PAGES) as [href, name] (href)}
      <a {href} aria-current={href === (scanId ? '/' : path) ? 'page' : undefined}>{name}</a>
    {/each}
  </nav>
</TopBar>

<main id="main" class="stack" tabindex="-1">
  {#if jobs.problem}
    <Notice tone="error" {...jobs.problem} />
  {/if}
  {#if scanId}
    <RepositoryPage {scanId} />
  {:else if path === '/compare'}
    <ComparePage />
  {:else if path === '/method'}
    <MethodPage />
  {:else}
    <RepositoriesPage />
  {/if}
</main>

<style>
  .skip {
    position: absolute;
    top: 8px;
    left: 8px;
  }
  .skip:not(:focus) {
    translate: 0 -100px;
  }
  nav {
    display: flex;
    gap: 2px;
  }
  nav a {
    padding: 5px 10px;
    border-radius: 7px;
    color: var(--muted);
    font-weight: 500;
    text-decoration: none;
  }
  nav a:hover,
  nav a[aria-current] {
    background: var(--raised);
    color: var(--text);
  }
</style>
