<!-- What lies behind the charts, one tab at a time. -->
<script lang="ts">
  import type { Filters } from '../../../core/scope/filters.ts'
  import type { Trajectory } from '../../../core/trajectory/trajectory.ts'
  import type { Scan } from '../../../server/views/overview.ts'
  import DownloadLink from '../../components/DownloadLink.svelte'
  import Segmented from '../../components/Segmented.svelte'
  import { exportUrl } from '../../state/api.ts'
  import { choice, setParams } from '../../state/router.svelte.ts'
  import SampleTable from './SampleTable.svelte'
  import type { Selection } from './selection.ts'

  interface Props {
    scan: Scan
    filters: Filters
    trajectory: Trajectory
    selection: Selection | undefined
    onselect: (selection: Selection | undefined) => void
  }

  const { scan, filters, trajectory, selection, onselect }: Props = $props()

  const TABS = { samples: 'Samples' }
  const tab = $derived(choice('tab', ['samples']))
</script>

<section class="card padded stack" aria-label="Evidence">
  <div class="row spread">
    <Segmented
      label="Evidence"
      options={TABS}
      value={tab}
      onchange={(chosen) => setParams({ tab: chosen })}
    />
    <DownloadLink label="CSV for Excel" href={exportUrl([scan.id], filters, { bom: 'true' })} />
  </div>
  <SampleTable samples={trajectory.samples} {selection} {onselect} />
</section>
