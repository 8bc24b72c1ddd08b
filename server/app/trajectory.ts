/** Reading one scan's trajectory: for its page, for an export, or in brief for a list. */
import { couplingOf, type Coupling } from '../../core/analysis/activity/activity.ts'
import { marksWhere } from '../../core/analysis/agents/touches.ts'
import type { LedgerRow } from '../../core/analysis/ledger/rows.ts'
import { aroundAgents, type AroundAgents } from '../../core/analysis/trajectory/around-agents.ts'
import {
  summarise,
  trajectoryOf,
  type ScanInputs,
  type Summary,
  type Trajectory,
} from '../../core/analysis/trajectory/trajectory.ts'
import {
  globWarnings,
  linkWarnings,
  oldMarksWarning,
  type Warning,
} from '../../core/analysis/trajectory/warnings.ts'
import { applyRefusals } from '../../core/detectors/alerts.ts'
import { engineOf, LANGUAGES } from '../../core/facts/languages/index.ts'
import type { Notice } from '../../core/model/errors.ts'
import type { SkippedFile } from '../../core/model/files.ts'
import {
  isUnfiltered,
  keepsEveryFile,
  NO_FILTERS,
  passes,
  type Filters,
  type View,
} from '../../core/select/filters.ts'
import { describeAroundAgents } from '../../core/text/agents.ts'
import { panelWarnings } from '../../core/text/panels.ts'
import type { ShownPriority } from '../../core/text/priorities.ts'
import {
  showSummary,
  showTrajectory,
  type ShownSummary,
  type ShownTrajectory,
} from '../../core/text/trajectory.ts'
import type { Db } from '../../db/database.ts'
import { loadWeekChanges } from '../../db/frames.ts'
import { readSource } from '../../db/measures.ts'
import { readNotes } from '../../db/notes.ts'
import { scansOfRepo, type Scan } from '../../db/scans.ts'
import { besideOf, type Beside } from './beside.ts'
import { unseenNews } from './news.ts'
import { prioritiesOf } from './priorities.ts'
import { readScan, scanQuery } from './read-scan.ts'
import { refusalsOf, thresholdsOf, type StoredScan } from './stored-scan.ts'

// The pages take their types from the server.
export type { InterruptedScan, Scan } from '../../db/scans.ts'

/** A stored scan through one set of filters. The pages, the downloads and the command line all show this. */
export interface ScanView extends Beside {
  scan: Scan
  filters: Filters
  trajectory: ShownTrajectory
  /** Why it cannot be held against a panel, or only loosely. */
  panelWarnings: Notice[]
  priorities: ShownPriority[]
  /** Null unless a date was given for their arrival. */
  aroundAgents: (AroundAgents & { sentence: string }) | null
}

/** A view with the rows that only exports list. */
export interface ScanExport extends ScanView {
  skipped: (SkippedFile & { commit: string })[]
  coupling: Coupling[]
  /** Only where they were asked for, since a ledger is a job of its own. */
  commits?: LedgerRow[]
}

/** A scan in brief, small enough to send a hundred at once. */
export type Overview = Scan & ShownSummary & { group: string | null }

/** What the filters of a scan can be set to. */
export interface Facets {
  languages: { id: string; name: string }[]
  folders: string[]
}

export const languageChoices = (): Facets['languages'] => LANGUAGES.map(({ id, name }) => ({ id, name }))

/** With `alerts` off, that list is left empty. */
export const readScanPage = scanQuery(
  (stored, { alerts = true, ...filters }: Filters & { alerts?: boolean }) => ({
    ...viewOf(stored, filters, alerts),
    facets: {
      languages: languageChoices().filter(({ id }) => stored.scan.facts.languages.includes(id)),
      folders: stored.folders(),
    },
    siblings: scansOfRepo(stored.db, stored.scan.repo.id),
    notes: readNotes(stored.db, stored.scan),
    news: unseenNews(stored),
  }),
)

export const readScanView = scanQuery(exportOf)

export const readOverview = (db: Db, scanId: number, { ruler, ...filters }: View = NO_FILTERS): Overview =>
  readScan(
    db,
    scanId,
    (stored) => {
      const compute = (): Summary => summarise(trajectoryFor(stored, filters))
      const summary = isUnfiltered(filters) ? stored.kept('summary', compute) : compute()
      const { group } = readNotes(db, stored.scan)
      return { ...stored.scan, ...showSummary(summary, scanWarnings(stored.scan)), group }
    },
    ruler,
  )

export function exportOf(stored: StoredScan, filters: Filters): ScanExport {
  const { frames } = stored.series(filters)
  const skipped = frames.flatMap((frame) => frame.skipped.map((file) => ({ ...file, commit: frame.commit })))
  const activity = stored.part('activity')
  const paths = new Set(frames.at(-1)?.files.map(({ path }) => path))
  const coupling = activity ? couplingOf(activity).filter(({ path }) => paths.has(path)) : []
  return { ...viewOf(stored, filters), skipped, coupling }
}

function viewOf(stored: StoredScan, filters: Filters, hasAlerts = true): ScanView {
  const { scan } = stored
  const whole = trajectoryFor(stored, filters)
  const trajectory = showTrajectory(
    hasAlerts ? whole : { ...whole, alerts: [] },
    scanWarnings(scan),
    stored.part('causes'),
  )
  const held = { label: scan.repo.name, engine: scan.engine, languages: trajectory.languages }
  return {
    scan,
    filters,
    trajectory,
    panelWarnings: panelWarnings([held]),
    ...besideOf(stored, filters),
    priorities: prioritiesOf(stored, filters),
    aroundAgents: aroundAgentsOf(stored, filters),
  }
}

function aroundAgentsOf(stored: StoredScan, filters: Filters): ScanView['aroundAgents'] {
  const { date, commits = 0 } = stored.scan.facts.agentsSince ?? {}
  if (!date) return null
  const around = stored.kept(`around-agents ${JSON.stringify(filters)}`, () =>
    aroundAgents(
      date,
      stored.seriesFrom('before-agents', 'at-agents')?.filter(filters),
      commits,
      ({ blob }) => readSource(stored.db, blob),
    ),
  )
  return { ...around, sentence: describeAroundAgents(around, stored.ruler.metrics) }
}

/** The unfiltered one is stored, so that the first chart waits for no sample's files. */
export function trajectoryFor(stored: StoredScan, filters: Filters): Trajectory {
  const compute = (): Trajectory =>
    trajectoryOf(
      { shown: stored.series(), code: stored.code(filters).series(), recent: stored.seriesFrom('recent') },
      inputsOf(stored, filters),
      filters,
    )
  const trajectory = isUnfiltered(filters) ? stored.kept('trajectory', compute) : compute()
  return {
    ...trajectory,
    alerts: applyRefusals(trajectory.alerts, refusalsOf(stored.db, stored.scan)),
  }
}

function inputsOf(stored: StoredScan, filters: Filters): ScanInputs {
  const { db, scan } = stored
  const { weeksEndMs: endMs, firstKnownWeek, agents } = scan.facts
  const touches = keepsEveryFile(filters) ? undefined : stored.part('touches')
  const marks =
    touches &&
    marksWhere(
      touches,
      stored.series().frames.length,
      (place) => stored.ruler.takes(place) && passes(filters, place),
    )
  return {
    recent: { endMs, firstKnownWeek, changes: loadWeekChanges(db, scan.id) },
    thresholds: thresholdsOf(scan),
    alertsInCode: stored.code(filters).alertsInCode(),
    crossFileLines: stored.crossFileLines(),
    agents: { ...agents, ...marks?.all },
    marksBySample: marks?.bySample,
  }
}

/** These are never stored, since an upgrade of Slopeline changes them. */
const scanWarnings = ({
  engine,
  facts: { cutAtMs, hiddenLine, languages, links, marksVersion, unmatchedGlobs },
}: Scan): Warning[] => [
  ...(cutAtMs === null ? [] : [{ code: 'shallow', cutAtMs } as const]),
  ...(hiddenLine ? [{ code: 'hidden-line', ...hiddenLine } as const] : []),
  ...(engine === engineOf(languages) ? [] : [{ code: 'old-engine', engine } as const]),
  ...oldMarksWarning(marksVersion),
  ...globWarnings(unmatchedGlobs),
  ...linkWarnings(links),
]
