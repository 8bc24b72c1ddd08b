<!-- A ruler lives in the address, as a filter does, and needs no new scan. -->
<script lang="ts">
  import type { RulerId } from '../../core/select/settings.ts'
  import { RULER_LABELS } from '../format.ts'
  import { setParams } from '../state/router.svelte.ts'
  import Segmented from './Segmented.svelte'

  const { ruler }: { ruler: RulerId } = $props()
</script>

<span class="bar" title="Paper is for citing. Review is for deciding what to do.">
  <a class="muted small" href="/method#rulers">Ruler</a>
  <Segmented
    label="Ruler"
    options={RULER_LABELS}
    value={ruler}
    onchange={(chosen) => setParams({ ruler: chosen, alert: null, code: null, of: null })}
  />
</span>
