/** Reference projects scored by this same engine, by both rulers. `npm run panels` writes their figures. */
import { groupBy, lazily, maxBy, median, recordOf, sumBy } from '../../model/collections.ts'
import type { LanguageLines } from '../../model/files.ts'
import { listOf } from '../../model/format.ts'
import { RULER_IDS, type RulerId } from '../../select/settings.ts'
import { ROWS } from './figures.ts'
import { MEASURED_IDS, MEASURED_LANGUAGES, membersOf, type Member, type PanelMetric } from './member.ts'
import { groupsOf, PLAINLY_RULED, type Groups } from './pooling.ts'

export const PANEL_IDS = [...MEASURED_IDS, 'other'] as const
export type PanelId = (typeof PANEL_IDS)[number]

export const PANEL_NAMES: Record<PanelId, string> = {
  python: 'Python',
  script: 'JavaScript/TypeScript',
  go: 'Go',
  rust: 'Rust',
  java: 'Java',
  other: 'Pooled',
}

export interface Panel extends Groups {
  id: PanelId
  name: string
  ruler: RulerId
  /** The languages of its human projects, as they stand in a sentence. */
  humanLanguages: string
}

export function panelOf(members: Member[], ruler: RulerId, id: PanelId): Panel {
  const groups = groupsOf(members, id === 'other' ? undefined : id)
  const humanIds = groups.pooled.includes('human') ? PLAINLY_RULED : [id]
  return {
    id,
    name: PANEL_NAMES[id],
    ruler,
    humanLanguages: listOf(humanIds.map((each) => PANEL_NAMES[each])),
    ...groups,
  }
}

export const MEMBERS = recordOf(RULER_IDS, (ruler) => membersOf(ROWS, ruler))

const PANELS = recordOf(RULER_IDS, (ruler) =>
  recordOf(PANEL_IDS, (id) => lazily(() => panelOf(MEMBERS[ruler], ruler, id))),
)

export const panelBy = (ruler: RulerId, id: PanelId): Panel => PANELS[ruler][id]()

export const medianSlope = (members: Member[], metric: PanelMetric): number =>
  median(members.map(({ slopes }) => slopes[metric]))

/** Those that started from zero have no growth, and are left out. */
export const medianGrowth = (members: Member[], metric: PanelMetric): number =>
  median(members.flatMap(({ growth }) => growth[metric] ?? []))

/**
 * The panel of the main language, with its share of the lines. Languages that share a panel count as one.
 * Null without code.
 */
export function panelFor(languages: LanguageLines[]): { id: PanelId; share: number } | null {
  const linesOf = (some: LanguageLines[]): number => sumBy(some, ({ lines }) => lines)
  const families = groupBy(
    languages,
    ({ id }): PanelId => MEASURED_IDS.find((each) => MEASURED_LANGUAGES[each].includes(id)) ?? 'other',
  )
  const [id, family = []] = maxBy(families, ([, each]) => linesOf(each)) ?? []
  return id && linesOf(family) > 0 ? { id, share: linesOf(family) / linesOf(languages) } : null
}
