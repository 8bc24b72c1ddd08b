/** Why some scans cannot be held against a panel, or only loosely. */
import { ALL_PANELS, panelFor, panelsFor } from '../analysis/panels/panels.ts'
import type { Outline } from '../analysis/trajectory/trajectory.ts'
import { disputedParts } from '../facts/languages/engines.ts'
import type { Notice } from '../model/errors.ts'
import { formatPercent, listOf } from '../model/format.ts'

type Held = Pick<Outline, 'languages'> & { label: string; engine: string }

export const PERCENTILE_NOTE =
  "A percentile is the share of the panel's human repositories that lie lower. The grade and the alerts stay on the published means."

/** Under this share of the lines, other languages can move a ratio a long way. */
const LEAST_SHARE = 0.9

export function panelWarnings(scans: Held[]): Notice[] {
  const matched = scans.flatMap((scan) => {
    const match = panelFor(scan.languages)
    return match ? { ...scan, ...match } : []
  })
  const otherEngines = matched.filter(({ engine, panel }) => disputedParts(engine, [panel.engine]).length > 0)
  const mixed = matched.filter(({ share }) => share < LEAST_SHARE)
  const fault = whyNoPanel(scans)
  return [
    fault !== null && {
      message: fault,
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
  ].filter((warning) => warning !== false)
}

function whyNoPanel(scans: Held[]): string | null {
  const [panel, ...others] = panelsFor(scans)
  if (others.length > 0) return 'No one panel suits the main languages of all these scans.'
  return panel ? null : 'There is no panel for the main language of this code.'
}
