import { studyOf, type Study } from '../../core/analysis/groups/study.ts'
import { slideOf } from '../../core/analysis/trajectory/trend.ts'
import type { Notice } from '../../core/model/errors.ts'
import { languageTotals } from '../../core/model/files.ts'
import { RULERS } from '../../core/rulers/index.ts'
import type { Reference } from '../../core/rulers/reference.ts'
import type { Filters } from '../../core/select/filters.ts'
import type { RulerId } from '../../core/select/settings.ts'
import { captionOf, comparisonHeadline, differencesAmong, labelsOf } from '../../core/text/comparison.ts'
import { panelWarnings } from '../../core/text/panels.ts'
import { methodsOf } from '../../core/text/study.ts'
import type { ShownSummary } from '../../core/text/trajectory.ts'
import type { Db } from '../../db/database.ts'
import type { Scan } from '../../db/scans.ts'
import manifest from '../../package.json' with { type: 'json' }
import { pageOf, type ComparisonPage } from './comparison-page.ts'
import { sharedRuler, type ScanSelection } from './read-scan.ts'
import { readOverview, readScanPage, type ScanView } from './trajectory.ts'

/** What was scanned and how, without what belongs to one database or one day. */
export type ScanLabel = Omit<Scan, 'id' | 'scannedAtMs' | 'repo'> & {
  repo: Pick<Scan['repo'], 'name' | 'source'>
}

/** It has no id in an exported report. `slide` is how fast its ratios rise. */
export type ComparedScan = ScanLabel &
  ShownSummary & { id?: number; group: string | null; label: string; slide: number; filters: Filters }

export interface ScanComparison {
  ruler: RulerId
  /** For the languages of all of them together. */
  reference: Reference
  scans: ComparedScan[]
  headline: string
  /** What a download says that it shows. */
  caption: string
  /** Where the scans were not counted alike. */
  differences: Notice[]
  panelWarnings: Notice[]
  study: Study
  methods: string
}

/** What the dashboard and an exported report both show of one scan. */
export type ShownScan = Omit<ScanView, 'scan'> & { scan: ScanLabel }

/** Which commit a compared scan ends at. */
export type Head = Pick<ComparedScan, 'label' | 'head' | 'refName'> & {
  facts: Pick<Scan['facts'], 'weeksEndMs'>
}

/** The data inside an exported page. */
export type Report = (ShownScan | { filters: Filters; comparison: ComparisonPage; heads: Head[] }) & {
  /** The query of the page that it was exported from, so that it opens on the same view. */
  view?: string | undefined
}

/** `groups` has one for each scan, and takes the place of their stored ones. */
export function readComparison(
  db: Db,
  { scanIds, filters }: ScanSelection,
  groups?: (string | null)[],
): ScanComparison {
  const ruler = sharedRuler(db, scanIds, filters.ruler)
  const overviews = scanIds.map((id) => readOverview(db, id, { ...filters, ruler }))
  const labels = labelsOf(overviews)
  const scans = overviews.map((overview, position) => ({
    ...overview,
    ...(groups && { group: groups[position] ?? null }),
    filters,
    label: labels[position] ?? '',
    slide: slideOf(overview.trends, overview.reference),
  }))
  const study = studyOf(scans)
  return {
    ruler,
    study,
    methods: methodsOf({ version: manifest.version, ruler, filters, scans, study }),
    reference: RULERS[ruler].referenceFor(languageTotals(scans.flatMap(({ languages }) => languages))),
    scans,
    headline: comparisonHeadline(scans),
    caption: captionOf(scans, ruler, filters),
    differences: differencesAmong(scans),
    panelWarnings: panelWarnings(scans),
  }
}

export function readReport(db: Db, selection: ScanSelection): Report {
  const { scanIds } = selection
  const { ruler = 'auto', ...filters } = selection.filters
  const [onlyId] = scanIds
  if (onlyId !== undefined && scanIds.length === 1) {
    const { scan, trajectory, panelWarnings, grades, roles, priorities, aroundAgents } = readScanPage(
      db,
      onlyId,
      { ...filters, ruler },
    )
    return {
      filters,
      scan: portable(scan),
      trajectory,
      panelWarnings,
      grades,
      roles,
      priorities,
      aroundAgents,
    }
  }
  const comparison = readComparison(db, { scanIds, filters: { ...filters, ruler } })
  const scans = comparison.scans.map(portable)
  const heads = scans.map(({ label, head, refName, facts: { weeksEndMs } }) => ({
    label,
    head,
    refName,
    facts: { weeksEndMs },
  }))
  return { filters, comparison: pageOf({ ...comparison, scans }), heads }
}

/** JSON leaves out what is undefined. */
const portable = <Stored extends ScanLabel>(scan: Stored): Stored => ({
  ...scan,
  id: undefined,
  scannedAtMs: undefined,
  repo: { name: scan.repo.name, source: scan.repo.source },
})
