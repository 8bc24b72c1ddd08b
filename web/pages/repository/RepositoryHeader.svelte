<script lang="ts">
  import type { View } from '../../../core/select/filters.ts'
  import type { Settings } from '../../../core/select/settings.ts'
  import type { Scan } from '../../../server/app/trajectory.ts'
  import DeleteDialog from '../../components/DeleteDialog.svelte'
  import DownloadLink from '../../components/DownloadLink.svelte'
  import Icon from '../../components/Icon.svelte'
  import SettingsDialog from '../../components/SettingsDialog.svelte'
  import { timeAgo } from '../../format.ts'
  import { exportUrl, skillUrl } from '../../state/api.ts'
  import { navigate } from '../../state/router.svelte.ts'
  import ScanTitle from './ScanTitle.svelte'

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
  }

  const { scan, view, siblings, isUpToDate, failedSettings, onscan, onrescan }: Props = $props()

  const DOWNLOADS = { csv: 'CSV', json: 'JSON', html: 'Report' }
  let dialog = $state<'settings' | 'delete'>()
  const close = (): void => (dialog = undefined)
</script>

<div class="row spread">
  <ScanTitle {scan} note="scanned {timeAgo(scan.scannedAtMs)}" />
  <div class="row">
    {#if isUpToDate}<span class="good small" role="status">Up to date</span>{/if}
    <button class="button" onclick={onrescan}><Icon name="rescan" size={14} />Rescan</button>
    <button class="button" onclick={() => (dialog = 'settings')}>
      <Icon name="settings" size={14} />Settings
    </button>
    {#each Object.entries(DOWNLOADS) as [format, label] (format)}
      <DownloadLink {label} href={exportUrl([scan.id], view, { format })} />
    {/each}
    <DownloadLink label="Agent skill" href={skillUrl([scan.id], view)} />
    <button class="button quiet" title="Delete" aria-label="Delete" onclick={() => (dialog = 'delete')}>
      <Icon name="trash" />
    </button>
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
{:else if dialog === 'delete'}
  <DeleteDialog {scan} scans={siblings} ondeleted={() => navigate('/')} onclose={close} />
{/if}
