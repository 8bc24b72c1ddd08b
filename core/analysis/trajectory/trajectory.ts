import { byUrgency, type Alert, type CodeAlert } from '../../detectors/alert.ts'
import { metricAlerts } from '../../detectors/metric-alerts.ts'
import type { Thresholds } from '../../detectors/thresholds.ts'
import { groupBy, sumBy } from '../../model/collections.ts'
import { filterFrame, type ScoredFile, type StoredFrame } from '../../model/files.ts'
import type { Grade } from '../../rulers/grade.ts'
import type { Metric } from '../../rulers/references.ts'
import { passes, raisesAlerts, type Filters } from '../../select/filters.ts'
import { verdictOf } from '../../text/verdict.ts'
import type { AgentFacts } from '../agents/arrival.ts'
import { agentUseOf, type AgentUse } from './pace.ts'
import { totalSamples, type Sample } from './samples.ts'
import { scopeJumpsOf, type ScopeJump } from './scope-jumps.ts'
import { trendsOf, type Trend } from './trend.ts'
import { indicativeBecause, warningsOf, type Warning } from './warnings.ts'
import { totalWeeks, type EightWeeks, type RecentChange } from './weeks.ts'

export interface ScanInputs {
  frames: StoredFrame[]
  recent: RecentChange
  thresholds: Thresholds
  /** For every file. Filters only hide them. */
  codeAlerts: CodeAlert[]
  crossFileLines: Map<string, number>[]
  agents: AgentFacts
}

/** A scan as one set of filters sees it. */
export interface Trajectory {
  verdict: string
  /** The last sample's. */
  grade: Grade | null
  indicative: string[]
  samples: Sample[]
  trends: Record<Metric, Trend>
  eightWeeks: EightWeeks
  alerts: Alert[]
  scopeJumps: ScopeJump[]
  agents: AgentUse
  warnings: Warning[]
  /** The last sample's lines by language, largest first. */
  languages: { id: string; lines: number }[]
}

export function trajectoryOf(
  { recent, thresholds, codeAlerts, crossFileLines, agents, ...scan }: ScanInputs,
  filters: Filters,
): Trajectory {
  const frames = scan.frames.map((frame) => filterFrame(frame, filters))
  const samples = totalSamples(frames, crossFileLines)
  const trends = trendsOf(samples)
  const alerts = [
    ...codeAlerts.filter(({ place }) => raisesAlerts(filters, place)),
    ...metricAlerts(samples, frames, thresholds, filters),
  ]
  const [last, lastFrame] = [samples.at(-1), frames.at(-1)]
  return {
    verdict: verdictOf(
      trends,
      frames.filter((_, position) => samples[position]?.isComparable),
    ),
    grade: last?.grade ?? null,
    indicative: last && lastFrame ? indicativeBecause(last, lastFrame, filters) : [],
    samples,
    trends,
    eightWeeks: totalWeeks({
      ...recent,
      changes: recent.changes.filter((change) => passes(filters, change)),
    }),
    alerts: alerts.sort(byUrgency),
    scopeJumps: scopeJumpsOf(frames),
    agents: agentUseOf(agents, samples),
    warnings: warningsOf(samples, frames),
    languages: languagesOf(lastFrame?.files ?? []),
  }
}

const languagesOf = (files: ScoredFile[]): Trajectory['languages'] =>
  Array.from(
    groupBy(files, ({ language }) => language),
    ([id, group]) => ({
      id,
      lines: sumBy(group, ({ counts }) => counts.lines),
    }),
  ).sort((a, b) => b.lines - a.lines)
