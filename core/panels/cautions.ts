/** Why some scans cannot be held against a panel, or only loosely. */
import { formatPercent, listOf } from '../format.ts'
import type { Summary } from '../trajectory/summary.ts'
import { ALL_PANELS, panelFor } from './panels.ts'
import { sharedPanel } from './reference.ts'

export type Held = Pick<Summary, 'languages'> & { label: string; engine: string }

interface Caution {
  message: string
  hint: string
}

export const PERCENTILE_NOTE =
  "A percentile is the share of the panel's human repositories that lie lower. The grade and the alerts stay on the published means."

/** Under this share of the lines, other languages can move a ratio a long way. */
const LEAST_SHARE = 0.9

export function panelCautions(scans: Held[]): Caution[] {
  const shared = sharedPanel(scans)
  const matched = scans.flatMap((scan) => {
    const match = panelFor(scan.languages)
    return match ? { ...scan, ...match } : []
  })
  const otherEngines = matched.filter(({ engine, panel }) => enginesDiffer(engine, panel.engine))
  const mixed = matched.filter(({ share }) => share < LEAST_SHARE)
  return [
    typeof shared === 'string' && {
      message: shared,
      hint: `The charts stay on the published means. There are panels for ${listOf(ALL_PANELS.map(({ name }) => name))}.`,
    },
    otherEngines.length > 0 && {
      message: `The panel was counted by another version of the engine than ${listOf(otherEngines.map(({ label }) => label))}.`,
      hint: 'Their figures may not compare. Rescan to count with the engine that made the panel.',
    },
    mixed.length > 0 && {
      message: `Only part of the code is in its panel's language: ${listOf(mixed.map(({ label, share }) => `${formatPercent(share)} of ${label}`))}.`,
      hint: 'Filter by language to compare like with like.',
    },
  ].filter((caution) => caution !== false)
}

/** An engine names a version for each of its parts, as in `scope-1+python-1`. Only the parts in both can differ. */
function enginesDiffer(one: string, other: string): boolean {
  const versions = new Set([...one.split('+'), ...other.split('+')])
  const parts = new Set(Array.from(versions, (version) => version.replace(/-\d+$/, '')))
  return parts.size < versions.size
}
