/** Where a scan stands among the human repositories of its panel. */
import { METRIC_NAMES } from '../../rulers/metrics/index.ts'
import { GRADED_RATIOS } from '../../rulers/reference.ts'
import type { Outline } from '../trajectory/trajectory.ts'
import { PANEL_METRICS, type Member, type PanelId } from './member.ts'
import { panelFor } from './panels.ts'
import { rankAmong } from './statistics.ts'

/** A figure that both a panel's member and a scan have. */
interface Ranked {
  name: string
  ofMember: (member: Member) => number
  ofScan: (trends: Outline['trends']) => number | null
}

export const RANKED: Ranked[] = [
  ...GRADED_RATIOS.map((ratio): Ranked => ({
    name: METRIC_NAMES[ratio],
    ofMember: (member) => member[ratio],
    ofScan: (trends) => trends[ratio].now,
  })),
  ...PANEL_METRICS.map((metric): Ranked => ({
    name: `${METRIC_NAMES[metric]} slope`,
    ofMember: ({ slopes }) => slopes[metric],
    ofScan: (trends) => trends[metric].slope,
  })),
]

export interface Standing {
  panel: PanelId
  /** From 0, under every human repository, to 100, above them all. */
  percentiles: { name: string; value: number | null; percentile: number | null }[]
}

export function standingOf({ languages, trends }: Pick<Outline, 'languages' | 'trends'>): Standing | null {
  const match = panelFor(languages)
  if (!match) return null
  const percentiles = RANKED.map(({ name, ofMember, ofScan }) => {
    const value = ofScan(trends)
    const rank = value === null ? null : rankAmong(match.panel.human.map(ofMember), value)
    return { name, value, percentile: rank === null ? null : Math.round(100 * rank) }
  })
  return { panel: match.panel.id, percentiles }
}
