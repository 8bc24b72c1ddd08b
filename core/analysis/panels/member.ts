/** What a panel is made of. The script that scores the panels needs this, and none of their figures. */
import { GRADED_RATIOS, type Author, type GradedRatio } from '../../rulers/reference.ts'

export const PANEL_IDS = ['python', 'script'] as const
export type PanelId = (typeof PANEL_IDS)[number]

/** Rules differ by language, so figures are never pooled across panels. */
export const PANEL_SCOPES: Record<PanelId, { name: string; languages: string[] }> = {
  python: { name: 'Python', languages: ['python'] },
  script: { name: 'JavaScript/TypeScript', languages: ['javascript', 'typescript', 'svelte', 'vue'] },
}

/** The metrics that the panels were scored on. */
export const PANEL_METRICS = [...GRADED_RATIOS, 'loc'] as const
export type PanelMetric = (typeof PANEL_METRICS)[number]

/** One repository's figures. The ratios and the lines are those of its last sample. */
export interface Member extends Record<GradedRatio, number> {
  repository: string
  commit: string
  exclude: string[]
  /** The day of the last sample. */
  date: string
  /** Of the commits that are not merges. */
  markedShare: number
  lines: number
  slopes: Record<PanelMetric, number>
  /** Null from zero. */
  growth: Record<PanelMetric, number | null>
}

/** `agent` is the agent-marked repositories, never the benchmark's runs. */
export interface PanelFigures extends Record<Author, Member[]> {
  engine: string
}
