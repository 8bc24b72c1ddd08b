<script lang="ts">
  import type { View } from '../../../core/select/filters.ts'
  import type { Settings } from '../../../core/select/settings.ts'
  import type { Scan } from '../../../server/app/trajectory.ts'
  import DeleteDialog from '../../components/DeleteDialog.svelte'
  import DownloadLink from '../../components/DownloadLink.svelte'
  import Icon from '../../components/Icon.svelte'
  import Menu from '../../components/Menu.svelte'
  import SettingsDialog from '../../components/SettingsDialog.svelte'
  import { timeAgo } from '../../format.ts'
  import { exportUrl, skillUrl } from '../../state/api.ts'
  import { address, navigate } from '../../state/router.svelte.ts'
  import AgentsDialog from './AgentsDialog.svelte'
  import ScanTitle from './ScanTitle.svelte'
  import { chartViewIn, paramsOf } from './trajectory/chart-view.ts'

  interface Props {
    scan: Scan
    view: View
    siblings: Scan[]
    /** A rescan has just found nothing new. */
    isUpToDate: boolean
    /** Those of a scan that has just failed, to be corrected. */
    failedSettings: Settings | undefined
    onscan: (settings: Settings) => Promise<void>
    onrescan: () => void
    onleftout: () => void
    isKeptFresh: boolean
    onkeepfresh: (isOn: boolean) => void
  }

  const {
    scan,
    view,
    siblings,
    isUpToDate,
    failedSettings,
    onscan,
    onrescan,
    onleftout,
    isKeptFresh,
    onkeepfresh,
  }: Props = $props()

  const DOWNLOADS = { html: 'Report', markdown: 'Markdown', csv: 'CSV', json: 'JSON' }
  /** A report opens on the charts as they are drawn now. */
  const chartQuery = $derived(
    Object.entries(paramsOf(chartViewIn(address.searchParams)))
      .flatMap(([name, value]) => (value ? `${name}=${value}` : []))
      .join('&'),
  )
  let dialog = $state<'settings' | 'agents' | 'delete'>()
  const close = (): void => (dialog = undefined)
</script>

<div class="row spread">
  <ScanTitle {scan} note="scanned {timeAgo(scan.scannedAtMs)}{isKeptFresh ? ', and kept up to date' : ''}" />
  <div class="row">
    {#if isUpToDate}<span class="good small" role="status">Up to date</span>{/if}
    <button class="button" onclick={onrescan}><Icon name="rescan" size={14} />Rescan</button>
    <Menu label="Export">
      {#each Object.entries(DOWNLOADS) as [format, label] (format)}
        <DownloadLink
          {label}
          href={exportUrl([scan.id], view, {
            format,
            ...(format === 'html' && chartQuery && { view: chartQuery }),
          })}
        />
      {/each}
      <DownloadLink label="Agent skill" href={skillUrl([scan.id], view)} />
    </Menu>
    <Menu label="More">
      <button class="button" onclick={() => (dialog = 'settings')}>Settings</button>
      <button class="button" onclick={() => onkeepfresh(!isKeptFresh)}>
        {isKeptFresh ? 'Stop keeping' : 'Keep'} up to date
      </button>
      {#if scan.head}<button class="button" onclick={() => (dialog = 'agents')}>
          Before and after agents
        </button>{/if}
      <button class="button" onclick={onleftout}>Files left out</button>
      <button class="button" onclick={() => (dialog = 'delete')}>Delete</button>
    </Menu>
  </div>
</div>
{#if dialog === 'settings'}
  <SettingsDialog
    settings={failedSettings ?? scan.settings}
    config={scan.facts.config}
    submitLabel="Scan with these"
    onsubmit={onscan}
    onclose={close}
  />
{:else if dialog === 'agents'}
  <AgentsDialog {scan} onsubmit={onscan} onclose={close} />
{:else if dialog === 'delete'}
  <DeleteDialog {scan} scans={siblings} ondeleted={() => navigate('/')} onclose={close} />
{/if}
