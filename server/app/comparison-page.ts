/** A comparison with only what its page draws, so that one of hundreds of scans stays small. */
import { markedShare } from '../../core/analysis/agents/incoming.ts'
import type { Pace } from '../../core/analysis/trajectory/pace.ts'
import type { Trend } from '../../core/analysis/trajectory/trend.ts'
import { recordOf, unique } from '../../core/model/collections.ts'
import type { Letter } from '../../core/rulers/grade.ts'
import { METRIC_IDS, type MetricId, type Scores } from '../../core/rulers/metrics/index.ts'
import type { PanelId } from '../../core/rulers/panels/panels.ts'
import { rounded } from '../../core/rulers/panels/statistics.ts'
import { viewQuery } from '../../core/select/filters.ts'
import type { ComparedScan, ScanComparison } from './comparison.ts'

export type BriefTrend = Pick<Trend, 'first' | 'now' | 'slope' | 'low' | 'high' | 'verdict' | 'fewSamples'>

export interface ScanName {
  label: string
  source: string
  /** The address of its page. An exported report has none. */
  href?: string | undefined
}

export interface BriefScan extends ScanName {
  group: string | null
  grade: { letter: Letter; score: number } | null
  /** Why the grade is only indicative, by their positions in the page's `reasons`. */
  indicative: number[]
  openAlerts: number
  /** How fast its ratios rise. */
  slide: number
  trends: Record<MetricId, BriefTrend>
  /** Each sample's time and values. */
  courses: Courses & { seconds: number[] }
  panel: PanelId | null
  percentiles: (number | null)[]
  /** Null without steady use of agents. */
  arrival: { atMs: number; markedShare: number | null; before: Pace | null; after: Pace | null } | null
}

export interface ScanVerdict extends ScanName {
  verdict: string
  warnings: string[]
  openAlerts: number
  topAlerts: { message: string; path: string | undefined }[]
}

export interface ComparisonPage extends Omit<ScanComparison, 'scans'> {
  scans: BriefScan[]
  /** The fastest slide first. It may leave out the slower ones. */
  verdicts: ScanVerdict[]
  reasons: string[]
  languages: string[]
  /** Checkpoints have no dates. */
  hasDates: boolean
  /** The labels of the scans that came before the review ruler. */
  paperOnly: string[]
}

export const FIRST_VERDICTS = 20

export function pageOf(comparison: ScanComparison, mostVerdicts = Infinity): ComparisonPage {
  const { scans } = comparison
  const reasons = unique(scans.flatMap(({ indicative }) => indicative))
  return {
    ...comparison,
    scans: scans.map((scan) => briefOf(scan, reasons)),
    verdicts: scans
      .toSorted((a, b) => b.slide - a.slide)
      .slice(0, mostVerdicts)
      .map(verdictOf),
    reasons,
    languages: unique(scans.flatMap(({ facts }) => facts.languages)),
    hasDates: scans.every(({ head }) => head !== ''),
    paperOnly: scans.filter(({ facts }) => !facts.rulers).map(({ label }) => label),
  }
}

const short = (value: number | null): number | null => value && rounded(value)

/** Each metric's values, sample by sample. */
export type Courses = Record<MetricId, (number | null)[]>

export const coursesOf = (points: Scores[]): Courses =>
  recordOf(METRIC_IDS, (metric) => points.map((point) => short(point[metric])))

function nameOf({ id, label, repo, filters, ruler }: ComparedScan): ScanName {
  const query = new URLSearchParams(viewQuery({ ...filters, ruler }))
  return { label, source: repo.source, href: id === undefined ? id : `/scans/${id}?${query.toString()}` }
}

function briefOf(scan: ComparedScan, reasons: string[]): BriefScan {
  const { group, grade, openAlerts, slide, points, standing, agents } = scan
  return {
    ...nameOf(scan),
    group,
    grade: grade && { letter: grade.letter, score: rounded(grade.score) },
    indicative: scan.indicative.map((reason) => reasons.indexOf(reason)),
    openAlerts,
    slide: rounded(slide),
    trends: recordOf(METRIC_IDS, (metric) => briefTrend(scan.trends[metric])),
    courses: {
      seconds: points.map(({ axisMs }) => axisMs / 1000),
      ...coursesOf(points),
    },
    panel: standing?.panel ?? null,
    percentiles: standing?.percentiles.map(({ percentile }) => percentile) ?? [],
    arrival: agents.arrival && {
      atMs: agents.arrival.committedAtMs,
      markedShare: short(markedShare(agents)),
      before: agents.before && briefPace(agents.before),
      after: agents.after && briefPace(agents.after),
    },
  }
}

const briefTrend = (trend: Trend): BriefTrend => ({
  ...recordOf(['first', 'now', 'slope', 'low', 'high'], (name) => short(trend[name])),
  verdict: trend.verdict,
  fewSamples: trend.fewSamples,
})

const briefPace = (pace: Pace): Pace =>
  recordOf(Object.keys(pace) as (keyof Pace)[], (name) => rounded(pace[name]))

const verdictOf = (scan: ComparedScan): ScanVerdict => ({
  ...nameOf(scan),
  verdict: scan.verdict,
  warnings: scan.warnings.map(({ message }) => message),
  openAlerts: scan.openAlerts,
  topAlerts: scan.topAlerts.map(({ message, place }) => ({ message, path: place?.path })),
})
