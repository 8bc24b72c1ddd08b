<script lang="ts">
  import { headLabelOf } from '../../../core/model/format.ts'
  import { describeSettings } from '../../../core/select/settings.ts'
  import type { ScanLabel } from '../../../server/app/comparison.ts'

  const { scan, note }: { scan: ScanLabel; note: string } = $props()
</script>

<div>
  <h1>{scan.repo.name}</h1>
  <p class="muted small breakable">
    {[scan.repo.source, headLabelOf(scan), ...describeSettings(scan.settings), note].join(' · ')}
  </p>
</div>
