import type { AgentFacts } from '../agents/arrival.ts'
import { agentUseOf, type AgentUse } from '../agents/pace.ts'
import { byUrgency, type Alert, type CodeAlert } from '../alerts/alert.ts'
import { metricAlerts } from '../alerts/metric-alerts.ts'
import type { Thresholds } from '../alerts/thresholds.ts'
import { scopeJumpsOf, type ScopeJump } from '../changes/scope-jumps.ts'
import { groupBy, sumBy } from '../collections.ts'
import { passes, raisesAlerts, type Filters } from '../scope/filters.ts'
import type { Grade } from './grade.ts'
import type { Metric } from './references.ts'
import { totalSamples, type Sample } from './samples.ts'
import { filterSnapshot, type ScoredFile, type Snapshot } from './snapshot.ts'
import { trendsOf, type Trend } from './trend.ts'
import { verdictOf } from './verdict.ts'
import { indicativeBecause, warningsOf, type Warning } from './warnings.ts'
import { totalWeeks, type EightWeeks, type RecentChange } from './weeks.ts'

export interface StoredScan {
  snapshots: Snapshot[]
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
  { recent, thresholds, codeAlerts, crossFileLines, agents, ...scan }: StoredScan,
  filters: Filters,
): Trajectory {
  const snapshots = scan.snapshots.map((snapshot) => filterSnapshot(snapshot, filters))
  const samples = totalSamples(snapshots, crossFileLines)
  const trends = trendsOf(samples)
  const alerts = [
    ...codeAlerts.filter(({ place }) => raisesAlerts(filters, place)),
    ...metricAlerts(samples, snapshots, thresholds, filters),
  ]
  const [last, lastSnapshot] = [samples.at(-1), snapshots.at(-1)]
  return {
    verdict: verdictOf(
      trends,
      snapshots.filter((_, position) => samples[position]?.isComparable),
    ),
    grade: last?.grade ?? null,
    indicative: last && lastSnapshot ? indicativeBecause(last, lastSnapshot, filters) : [],
    samples,
    trends,
    eightWeeks: totalWeeks({
      ...recent,
      changes: recent.changes.filter((change) => passes(filters, change)),
    }),
    alerts: alerts.sort(byUrgency),
    scopeJumps: scopeJumpsOf(snapshots),
    agents: agentUseOf(agents, samples),
    warnings: warningsOf(samples, snapshots),
    languages: languagesOf(lastSnapshot?.files ?? []),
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
