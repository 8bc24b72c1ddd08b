/** Where a scan stands among the human repositories of its panel. */
import { METRIC_NAMES, METRICS, RATIOS } from '../../rulers/references.ts'
import type { Summary } from '../trajectory/summary.ts'
import type { Member } from './member.ts'
import { panelFor, type Panel } from './panels.ts'
import { rankAmong } from './statistics.ts'

/** A figure that both a panel's member and a scan have. */
interface Ranked {
  name: string
  ofMember: (member: Member) => number
  ofScan: (trends: Summary['trends']) => number | null
}

export const RANKED: Ranked[] = [
  ...RATIOS.map((ratio): Ranked => ({
    name: METRIC_NAMES[ratio],
    ofMember: (member) => member[ratio],
    ofScan: (trends) => trends[ratio].now,
  })),
  ...METRICS.map((metric): Ranked => ({
    name: `${METRIC_NAMES[metric]} slope`,
    ofMember: ({ slopes }) => slopes[metric],
    ofScan: (trends) => trends[metric].slope,
  })),
]

export interface Standing {
  panel: Panel
  /** Of the scan's lines, those in the panel's languages. */
  share: number
  /** From 0, under every human repository, to 100, above them all. */
  percentiles: { name: string; percentile: number | null }[]
}

export function standingOf({ languages, trends }: Pick<Summary, 'languages' | 'trends'>): Standing | null {
  const match = panelFor(languages)
  if (!match) return null
  const percentiles = RANKED.map(({ name, ofMember, ofScan }) => {
    const value = ofScan(trends)
    const rank = value === null ? null : rankAmong(match.panel.human.map(ofMember), value)
    return { name, percentile: rank === null ? null : Math.round(100 * rank) }
  })
  return { ...match, percentiles }
}
