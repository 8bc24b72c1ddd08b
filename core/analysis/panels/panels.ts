/** Reference repositories scored by this same engine. `npm run panels` writes their figures. */
import { groupBy, maxBy, median, recordOf, sumBy, unique } from '../../model/collections.ts'
import type { Outline } from '../trajectory/trajectory.ts'
import figures from './figures.json' with { type: 'json' }
import {
  PANEL_IDS,
  PANEL_SCOPES,
  type Member,
  type PanelFigures,
  type PanelId,
  type PanelMetric,
} from './member.ts'

export type Panel = PanelFigures & (typeof PANEL_SCOPES)[PanelId] & { id: PanelId }

export const PANELS = recordOf(PANEL_IDS, (id): Panel => ({ id, ...PANEL_SCOPES[id], ...figures[id] }))

export const ALL_PANELS: Panel[] = PANEL_IDS.map((id) => PANELS[id])

export const medianSlope = (members: Member[], metric: PanelMetric): number =>
  median(members.map(({ slopes }) => slopes[metric]))

/** Those that started from zero have no growth, and are left out. */
export const medianGrowth = (members: Member[], metric: PanelMetric): number =>
  median(members.flatMap(({ growth }) => growth[metric] ?? []))

/** The panel of the main language, with its share of the lines. Languages that share a panel count as one. */
export function panelFor(languages: { id: string; lines: number }[]): { panel: Panel; share: number } | null {
  const linesOf = (some: typeof languages): number => sumBy(some, ({ lines }) => lines)
  const families = groupBy(
    languages,
    ({ id }) => ALL_PANELS.find((panel) => panel.languages.includes(id)) ?? id,
  )
  const [main, mainLanguages = []] = maxBy(families, ([, family]) => linesOf(family)) ?? []
  return typeof main === 'object' ? { panel: main, share: linesOf(mainLanguages) / linesOf(languages) } : null
}

/** The distinct panels of some scans. Undefined stands for the scans that have none. */
export const panelsFor = (scans: Pick<Outline, 'languages'>[]): (Panel | undefined)[] =>
  unique(scans.map(({ languages }) => panelFor(languages)?.panel))
