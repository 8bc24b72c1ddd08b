/** What a panel is made of. The script that scores the panels needs this, and none of their figures. */
import type { RulerId } from '../../select/settings.ts'
import { GRADED_RATIOS, type Author, type GradedRatio } from '../reference.ts'

/** The languages in which projects were scored. */
export const MEASURED_IDS = ['python', 'script', 'go', 'rust', 'java'] as const
export type MeasuredId = (typeof MEASURED_IDS)[number]

export const MEASURED_LANGUAGES: Record<MeasuredId, string[]> = {
  python: ['python'],
  script: ['javascript', 'typescript', 'svelte', 'vue'],
  go: ['go'],
  rust: ['rust'],
  java: ['java'],
}

/** The metrics that the panels were scored on. */
export const PANEL_METRICS = [...GRADED_RATIOS, 'loc'] as const
export type PanelMetric = (typeof PANEL_METRICS)[number]

/** No rule was tuned on the projects that are set aside. */
export const PARTS = ['tuning', 'set-aside'] as const
type Part = (typeof PARTS)[number]

/** One project as one ruler reads it. The ratios and the lines are those of its last sample. */
export interface Member extends Record<GradedRatio, number> {
  panel: MeasuredId
  /** `agent` is reviewed work in public repositories, never the benchmark's runs. */
  group: Author
  part: Part
  repository: string
  /** The day of the last sample. */
  date: string
  /** Of the commits that are not merges. */
  markedShare: number
  lines: number
  slopes: Record<PanelMetric, number>
  /** Null from zero. */
  growth: Record<PanelMetric, number | null>
}

/** A level, a slope and a growth. */
export type Course = [last: number, slope: number, growth: number | null]

/** One project as it is shipped, which is in every page and report. */
export type Row = [
  panel: MeasuredId,
  group: Author,
  part: Part,
  repository: string,
  date: string,
  markedShare: number,
  byRuler: Record<RulerId, [verbosity: Course, erosion: Course, loc: Course]>,
]

export const membersOf = (rows: Row[], ruler: RulerId): Member[] =>
  rows.map(([panel, group, part, repository, date, markedShare, byRuler]) => {
    const [verbosity, erosion, loc] = byRuler[ruler]
    return {
      panel,
      group,
      part,
      repository,
      date,
      markedShare,
      verbosity: verbosity[0],
      erosion: erosion[0],
      lines: loc[0],
      slopes: { verbosity: verbosity[1], erosion: erosion[1], loc: loc[1] },
      growth: { verbosity: verbosity[2], erosion: erosion[2], loc: loc[2] },
    }
  })
