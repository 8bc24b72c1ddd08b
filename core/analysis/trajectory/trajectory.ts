/** A scan as one set of filters sees it. All of it is data, which core/text puts in words when it is shown. */
import { findAlerts, newsAmong, openWork, type Alert, type Readings } from '../../detectors/alerts.ts'
import type { Thresholds } from '../../detectors/index.ts'
import { recordOf, sumBy } from '../../model/collections.ts'
import { languagesOf, type LanguageLines, type ScoredFile } from '../../model/files.ts'
import type { Grade } from '../../rulers/grade.ts'
import { METRIC_IDS, RATIO_IDS, type MetricId } from '../../rulers/metrics/index.ts'
import { type Reference } from '../../rulers/reference.ts'
import { passes, type Filters } from '../../select/filters.ts'
import type { RulerId } from '../../select/settings.ts'
import type { AgentFacts } from '../agents/arrival.ts'
import type { MarkTally } from '../agents/incoming.ts'
import { latelyOf, type Lately } from './lately.ts'
import { agentUseOf, type AgentUse } from './pace.ts'
import { phasesOf, type Phase } from './phases.ts'
import { samplesOf, type Sample, type SamplePoint, type ScanSeries } from './samples.ts'
import { scopeJumpsOf, type ScopeJump } from './scope-jumps.ts'
import { fromCodeBase, leastCodeBaseOf, trendsOf, type Trend } from './trend.ts'
import { warningsOf, type Warning } from './warnings.ts'
import { totalWeeks, type EightWeeks, type RecentChange } from './weeks.ts'

/** What a scan holds beside its frames. No filter has been applied to any of it. */
export interface ScanInputs {
  recent: RecentChange
  thresholds: Thresholds
  alertsInCode: Alert[]
  /** For each frame, one figure for each of its files. */
  crossFileLines: number[][]
  /** These two alone have been through the filters. */
  agents: AgentFacts
  marksBySample?: (MarkTally | null)[]
}

/** What the verdict and the grade rest on, beyond the trends. */
export interface Basis {
  samplesWithCode: number
  /** These three are of the last sample. */
  hasTests: boolean
  partlyParsedLines: number
  isPartial: boolean
}

/** What a trajectory and its summary share. */
export interface Outline {
  ruler: RulerId
  /** What the grade and the charts hold it against. */
  reference: Reference
  /** The last sample's. */
  grade: Grade | null
  trends: Record<MetricId, Trend>
  /** Null for a scan that has no frame from eight weeks before its end. */
  lately: Lately | null
  phases: Phase[]
  basis: Basis
  agents: AgentUse
  warnings: Warning[]
  /** The last sample's lines by language, largest first. */
  languages: LanguageLines[]
}

export interface Trajectory extends Outline {
  samples: Sample[]
  eightWeeks: EightWeeks
  alerts: Alert[]
  scopeJumps: ScopeJump[]
}

/** What a list or a comparison shows of a trajectory. */
export interface Summary extends Outline {
  points: SamplePoint[]
  openAlerts: number
  /** The worst few of the open ones. */
  topAlerts: Alert[]
}

const TOP_ALERTS = 3

export function trajectoryOf(
  readings: Readings<ScanSeries>,
  inputs: ScanInputs,
  filters: Filters,
): Trajectory {
  const series = readings.shown.filter(filters)
  const crossFileLines = readings.shown.frames.map(({ files }, position) =>
    sumBy(files.keys(), (at) =>
      passes(filters, files[at] as ScoredFile) ? (inputs.crossFileLines[position]?.[at] ?? 0) : 0,
    ),
  )
  const samples = samplesOf(series, crossFileLines).map((sample, position) => ({
    ...sample,
    marks: inputs.marksBySample?.[position] ?? sample.marks,
  }))
  const [last, files = []] = [samples.at(-1), series.frames.at(-1)?.files]
  const comparable = series.comparable()
  return {
    ruler: series.ruler.id,
    reference: series.reference,
    grade: last?.grade ?? null,
    trends: trendsOf(samples),
    lately: readings.recent
      ? latelyOf(readings.recent.filter(filters), inputs.recent.endMs, leastCodeBaseOf(samples))
      : null,
    phases: RATIO_IDS.flatMap((id) =>
      phasesOf(fromCodeBase(samples), id, series.ruler.metrics[id].leastMove),
    ),
    basis: {
      samplesWithCode: comparable.frames.filter(({ totals }) => totals.lines > 0).length,
      hasTests: files.some(({ isTest }) => isTest),
      partlyParsedLines: last?.partlyParsed.lines ?? 0,
      isPartial: last?.isPartial ?? false,
    },
    agents: agentUseOf(inputs.agents, samples),
    warnings: warningsOf(series),
    languages: languagesOf(files),
    samples,
    eightWeeks: totalWeeks(inputs.recent, (place) => series.ruler.takes(place) && passes(filters, place)),
    alerts: newsAmong(findAlerts(readings, inputs.thresholds, filters, inputs.alertsInCode)),
    scopeJumps: scopeJumpsOf(series),
  }
}

export function summarise(trajectory: Trajectory): Summary {
  const {
    samples,
    alerts,
    ruler,
    reference,
    grade,
    trends,
    lately,
    phases,
    basis,
    agents,
    warnings,
    languages,
  } = trajectory
  const open = openWork(alerts)
  const points = samples.map(({ progress, axisMs, size, isComparable, ...sample }) => ({
    progress,
    axisMs,
    size,
    isComparable,
    ...recordOf(METRIC_IDS, (id) => sample[id]),
  }))
  const topAlerts = open.slice(0, TOP_ALERTS)
  return {
    ruler,
    reference,
    grade,
    trends,
    lately,
    phases,
    basis,
    agents,
    warnings,
    languages,
    points,
    openAlerts: alerts.filter(({ status }) => status === 'open').length,
    topAlerts,
  }
}
