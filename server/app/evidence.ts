/** What lies behind a scan's charts. Samples go by their index, and the default is the last. */
import { churnAt, churnOf, couplingOf } from '../../core/analysis/activity/activity.ts'
import { moversOf } from '../../core/analysis/changes/movers.ts'
import { reviewQueueOf, type ReviewQueue } from '../../core/analysis/changes/review-queue.ts'
import { entriesOf } from '../../core/analysis/trajectory/folders.ts'
import { mapOf } from '../../core/analysis/trajectory/map.ts'
import { groupBy } from '../../core/model/collections.ts'
import type { SkipReason } from '../../core/model/files.ts'
import { isWithin, type Filters } from '../../core/select/filters.ts'
import { scanQuery } from './read-scan.ts'
import { describeRule } from './rules.ts'
import type { StoredScan } from './stored-scan.ts'

type AtSample = Filters & { sample?: number }

export interface UnscoredFile {
  path: string
  reason: SkipReason | 'partly-parsed'
  lines: number | null
}

const LISTED_PER_REASON = 200

export const readMovers = scanQuery(
  (stored, { from, to, ...filters }: Filters & { from: number; to: number }) =>
    moversOf(
      stored.series(filters),
      [stored.frame(from, filters), stored.frame(to, filters)],
      stored.histories(),
      filters,
    ),
)

export const readQueue = scanQuery((stored, query: AtSample) => {
  const queue = queueOf(stored, query)
  const advice = queue.advice.map((entry) => ({
    ...entry,
    description: describeRule(entry.language, entry.rule),
  }))
  const activity = stored.frame(query.sample) === stored.frame() ? stored.part('activity') : undefined
  const functions = queue.functions.map((one) => ({ ...one, churn: churnAt(activity, one) ?? null }))
  return { ...queue, functions, advice }
})

/** Erosion is the product's, whatever else the queue lists. */
export function queueOf(stored: StoredScan, { sample, ...filters }: AtSample): ReviewQueue {
  const code = stored.code(filters)
  return reviewQueueOf(
    stored.code().frame(sample, filters),
    code.histories(),
    code.reviewItems(sample),
    filters,
  )
}

export const readFolder = scanQuery(
  (stored, { sample, within, ...filters }: AtSample & { within: string }) => {
    const { entries, total } = entriesOf(stored.series(filters), within, stored.frame(sample).index)
    const activity = stored.part('activity')
    const partners = groupBy(activity ? couplingOf(activity) : [], ({ path }) => path)
    const editsIn = (entry: string): number[] =>
      activity?.files.flatMap(([path, edits]) => (isWithin(path, entry) ? edits : [])) ?? []
    return {
      entries: entries.map((entry) => ({
        ...entry,
        churn: activity ? churnOf(activity, editsIn(entry.path)) : null,
        partners: partners.get(entry.path) ?? [],
      })),
      total,
    }
  },
)

export const readMap = scanQuery((stored, { sample, within, ...filters }: AtSample & { within: string }) =>
  mapOf(
    stored.frame(sample, filters).files,
    within,
    stored.ruler.metrics,
    new Map(stored.part('activity')?.files),
  ),
)

/** The largest of a sample's files that were skipped, or parsed only in part. */
export const readUnscored = scanQuery((stored, { sample, ...filters }: AtSample) => {
  const { files, skipped } = stored.frame(sample, filters)
  const all = [
    ...files.flatMap(({ path, partlyParsed, counts }): UnscoredFile[] =>
      partlyParsed ? [{ path, reason: 'partly-parsed', lines: counts.lines }] : [],
    ),
    ...skipped.map(({ path, reason, lines }) => ({ path, reason, lines })),
  ].sort((a, b) => (b.lines ?? 0) - (a.lines ?? 0))
  return [...groupBy(all, ({ reason }) => reason).values()].flatMap((group) =>
    group.slice(0, LISTED_PER_REASON),
  )
})
