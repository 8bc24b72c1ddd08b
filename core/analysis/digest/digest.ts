/** What happened between two commits, as a team reads it once a week. */
import { latestExcerpts, type Alert } from '../../detectors/alerts.ts'
import type { Thresholds } from '../../detectors/index.ts'
import type { Course } from '../../detectors/streaks.ts'
import { groupBy, sumBy, unique } from '../../model/collections.ts'
import { lesserComplexity, type Complexity } from '../../model/counts.ts'
import { overlaps, type Location } from '../../model/span.ts'
import type { RulerId } from '../../select/settings.ts'
import type { Movement } from '../../track/movement.ts'
import type { Series } from '../../track/series.ts'
import type { Cause } from '../causes/cause.ts'
import { copiesProbe, functionProbe, probeFor, type Probe } from '../causes/probes.ts'
import type { Trigger } from '../check/triggers.ts'
import type { Priority } from '../priorities/priority.ts'

export const NEWS_STATUSES = ['new', 'worse', 'fixed'] as const

export interface NewsItem {
  status: (typeof NEWS_STATUSES)[number]
  alert: Alert
  location: Location
  cause: Cause | null
}

export interface Digest {
  ruler: RulerId
  /** Null where the history starts within the period. */
  from: string | null
  to: string
  /** The first-parent commits between them. */
  commits: number
  lines: { from: number; to: number }
  /** The worst news first. */
  movements: Movement[]
  /** The most at stake first. */
  items: NewsItem[]
  newAdvice: number
  resolvedAdvice: number
  next: Priority | null
}

const statusOf = ({ status, alert }: Trigger): NewsItem['status'] => {
  if (status === 'resolved') return 'fixed'
  return status === 'worse' || alert.kind === 'worse' || alert.kind === 'runaway-function' ? 'worse' : 'new'
}

/** One more branch in a function that was tangled already is every week's work. */
const LEAST_DECISIONS_GAINED = 3

function isNews({ status, alert: { kind, data } }: Trigger): boolean {
  if (status === 'dismissed' || kind === 'clone-jump') return false
  if (status !== 'worse' || kind !== 'complexity-crossing') return true
  const { first, latest } = data as Course<Complexity>
  return latest.cc - first.cc >= LEAST_DECISIONS_GAINED
}

/** One item for each function or copy. The figures tell of the totals. */
export function newsIn(triggers: Trigger[]): Omit<NewsItem, 'cause'>[] {
  const placed = triggers.flatMap((trigger) => {
    const { alert, location } = trigger
    return location && isNews(trigger) ? { status: statusOf(trigger), alert, location } : []
  })
  const newCopies = placed.filter(({ alert }) => alert.kind === 'new-copy')
  const isRetold = ({ alert, location }: (typeof placed)[number]): boolean =>
    alert.kind === 'third-copy' &&
    newCopies.some((copy) => copy.location.path === location.path && overlaps(copy.location, location))
  const byWork = groupBy(
    placed.filter((item) => !isRetold(item)),
    (item) => (item.alert.track === null ? item : `${item.status === 'fixed'} ${item.alert.track}`),
  )
  return Array.from(
    byWork.values(),
    (items) => items.find(({ status }) => status === 'new') ?? items[0],
  ).sort((a, b) => b.alert.stake - a.alert.stake)
}

/** Asks of any commit whether this has happened by then. */
export function probeOfNews(
  { status, alert }: Omit<NewsItem, 'cause'>,
  code: Series,
  thresholds: Thresholds,
): Probe | undefined {
  const versions =
    code.functionTracks()[alert.track ?? -1]?.readings.flatMap(({ version }) => version ?? []) ?? []
  const paths = unique(versions.map(({ file }) => file.path))
  const [was, is] = versions
  if (status === 'fixed') return whenGone(probeFor(alert, code, thresholds), paths)
  if (status === 'worse' && was && is) {
    const halfway = (lesserComplexity(was) + lesserComplexity(is)) / 2
    return functionProbe(is, paths, (one) => lesserComplexity(one) > halfway)
  }
  return alert.kind.endsWith('-copy')
    ? copiesProbe(code, code.change[1], latestExcerpts(alert))
    : probeFor(alert, code, thresholds)
}

const whenGone = (probe: Probe | undefined, paths: string[]): Probe | undefined =>
  probe && {
    paths: probe.paths && unique([...probe.paths, ...paths]),
    find: (series) => (probe.find(series) ? undefined : []),
  }

const RANKS: Record<Movement['state'], number> = { worse: 2, piling: 1, steady: 0, better: 0 }

const harmOf = ({ items }: Digest): number =>
  sumBy(items, ({ status, alert }) => (status === 'fixed' ? 0 : alert.stake))

const rankOf = ({ movements }: Digest): number => Math.max(0, ...movements.map(({ state }) => RANKS[state]))

export const worstFirst = (a: Digest, b: Digest): number =>
  rankOf(b) - rankOf(a) || harmOf(b) - harmOf(a) || Number(isQuiet(a)) - Number(isQuiet(b))

export const isQuiet = ({ items, movements }: Pick<Digest, 'items' | 'movements'>): boolean =>
  items.length === 0 && movements.every(({ state }) => state === 'steady')
