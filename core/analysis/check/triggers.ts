/** The alerts of a trajectory whose last two samples are the two sides of a change. */
import { byUrgency, type Alert, type Dismissal } from '../../detectors/alert.ts'
import { codeAlertsOf } from '../../detectors/code-alerts.ts'
import { applyDismissals } from '../../detectors/dismissals.ts'
import { metricAlerts } from '../../detectors/metric-alerts.ts'
import type { Thresholds } from '../../detectors/thresholds.ts'
import { filterFrame, type FactsOf, type ScoredFile } from '../../model/files.ts'
import { formatCount } from '../../model/format.ts'
import type { Span } from '../../model/span.ts'
import { raisesAlerts, type Filters } from '../../select/filters.ts'
import { cloneGroupsOf } from '../../track/clones/groups.ts'
import { trackFunctions, type Track } from '../../track/function-tracks.ts'
import { pairFiles } from '../../track/pair-files.ts'
import { totalSamples } from '../trajectory/samples.ts'
import { isTriggerKind, type TriggerKind } from './kinds.ts'
import type { Sides } from './sides.ts'

export type Location = Span & { path: string }

export interface Trigger {
  kind: TriggerKind
  /** Only a new one can fail a check. A worse one was there before, and a dismissed one is new but accepted. */
  status: 'new' | 'worse' | 'resolved' | 'dismissed'
  name: string
  /** Null for a trigger on the totals. A resolved one has its place before the change. */
  location: Location | null
  /** The other copies or branches. */
  related: Location[]
  message: string
  nextStep: string | null
}

export interface TriggerContext {
  factsOf: FactsOf
  thresholds: Thresholds
  filters: Filters
  dismissals: Dismissal[]
}

// An empty sample goes first. What is wrong at a baseline opens no alert, and so could never be seen to end.
const [BASE, HEAD] = [2, 3]

const RESOLUTIONS: Partial<Record<TriggerKind, (name: string) => string>> = {
  'third-copy': (name) => `The code in ${name} no longer has too many copies.`,
  'third-branch': (name) => `The near-identical branches in ${name} are gone.`,
  'complexity-crossing': (name) => `${name} is no longer above the complexity limit.`,
  'band-crossing': (name) => `The ${name} is no longer above the human band.`,
}

export function triggersOf(
  sides: Sides,
  { factsOf, thresholds, filters, dismissals }: TriggerContext,
): Trigger[] {
  if (sides.added.length + sides.removed.length === 0) return []
  // A function can change only in a file that did, but its copies may stand anywhere.
  const stages = [
    { index: 1, files: [], groups: [] },
    { index: BASE, files: sides.removed, groups: cloneGroupsOf(withLaterRoles(sides), factsOf) },
    { index: HEAD, files: sides.added, groups: cloneGroupsOf(sides.after, factsOf) },
  ]
  const tracks = trackFunctions(stages, factsOf)
  const edited = new Set(sides.added.map(({ path }) => path))
  const alerts = [
    ...codeAlertsOf(stages, tracks, factsOf, thresholds).filter(({ place, excerpts }) =>
      [place, ...excerpts].some(({ path }) => raisesAlerts(filters, { ...place, path })),
    ),
    ...alertsOnTotals(sides, thresholds, filters),
  ]
  return applyDismissals(alerts, dismissals)
    .sort(byUrgency)
    .flatMap((alert) => {
      const { kind, name } = alert
      const outcome = outcomeOf(alert, tracks)
      return outcome && isTriggerKind(kind) ? { kind, name, ...outcome, ...placesOf(alert, edited) } : []
    })
}

/** Copies are counted apart in tests, so a file that moved out of them would otherwise bring new ones. */
const withLaterRoles = ({ before, after }: Sides): ScoredFile[] =>
  pairFiles(before, after).flatMap((pair) =>
    pair.before ? { ...pair.before, isTest: (pair.after ?? pair.before).isTest } : [],
  )

function alertsOnTotals({ before, after }: Sides, thresholds: Thresholds, filters: Filters): Alert[] {
  const alertsThrough = (...sides: ScoredFile[][]): Alert[] => {
    const frames = sides.map((files) =>
      filterFrame({ commit: '', committedAtMs: 0, subject: '', commits: null, files, skipped: [] }, filters),
    )
    return metricAlerts(totalSamples(frames), frames, thresholds, filters)
  }
  // An empty sample has no ratios, so it cannot open these. A crossing that undoing the change would open is resolved.
  const resolved = alertsThrough(after, before).filter(({ kind }) => kind === 'band-crossing')
  return [
    ...alertsThrough(before, after).map((alert) => ({ ...alert, opened: HEAD })),
    ...resolved.map((alert): Alert => ({ ...alert, status: 'resolved', opened: BASE, resolved: HEAD })),
  ]
}

/** Undefined for an old problem that the change left as it was. */
function outcomeOf(
  alert: Alert,
  tracks: Track[],
): Pick<Trigger, 'status' | 'message' | 'nextStep'> | undefined {
  const { kind, status, name, message, nextStep, reason } = alert
  if (status === 'resolved') {
    const resolution = isTriggerKind(kind) ? RESOLUTIONS[kind] : undefined
    return resolution && { status, message: resolution(name), nextStep: null }
  }
  if (status === 'dismissed')
    return alert.opened === HEAD
      ? { status, message: `${message} Dismissed: ${reason}`, nextStep: null }
      : undefined
  if (alert.opened === HEAD) return { status: 'new', message, nextStep }
  return alert.worsened.includes(HEAD)
    ? { status: 'worse', message: worsening(alert, tracks), nextStep }
    : undefined
}

function worsening({ kind, name, track }: Alert, tracks: Track[]): string {
  if (kind === 'third-copy') return `The code in ${name} had too many copies already, and now has more.`
  if (kind === 'third-branch')
    return `There were near-identical branches in ${name} already, and now there are more.`
  const [before = null, after = null] =
    tracks[track ?? -1]?.readings.slice(-2).map(({ version }) => version?.cc) ?? []
  return `${name} was above the limit already, and went from CC ${formatCount(before)} to ${formatCount(after)}.`
}

/** Of several copies, it leads with one in a file that the change edited. */
function placesOf({ place, excerpts }: Alert, edited: Set<string>): Pick<Trigger, 'location' | 'related'> {
  const latest = excerpts
    .filter(({ index }) => index === excerpts.at(-1)?.index)
    .map(({ path, startLine, endLine }) => ({ path, startLine, endLine }))
  const wholeFile = place && { path: place.path, startLine: 1, endLine: 1 }
  const location = latest.findLast(({ path }) => edited.has(path)) ?? latest[0] ?? wholeFile
  return { location, related: latest.filter((other) => other !== location) }
}
