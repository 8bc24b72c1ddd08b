/** Where a scan stands among the human projects of its panel, by the ruler that is shown. */
import { METRIC_NAMES } from '../../rulers/metrics/index.ts'
import { PANEL_METRICS, type Member } from '../../rulers/panels/member.ts'
import { panelFor, panelBy, type PanelId } from '../../rulers/panels/panels.ts'
import { rankAmong } from '../../rulers/panels/statistics.ts'
import { GRADED_RATIOS } from '../../rulers/reference.ts'
import type { RulerId } from '../../select/settings.ts'
import type { Outline } from '../trajectory/trajectory.ts'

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
  ruler: RulerId
  /** From 0, under every human project, to 100, above them all. */
  percentiles: { name: string; value: number | null; percentile: number | null }[]
}

export function standingOf({
  ruler,
  languages,
  trends,
}: Pick<Outline, 'ruler' | 'languages' | 'trends'>): Standing | null {
  const match = panelFor(languages)
  if (!match) return null
  const percentiles = RANKED.map(({ name, ofMember, ofScan }) => {
    const value = ofScan(trends)
    const rank = value === null ? null : rankAmong(panelBy(ruler, match.id).human.map(ofMember), value)
    return { name, value, percentile: rank === null ? null : Math.round(100 * rank) }
  })
  return { panel: match.id, ruler, percentiles }
}
