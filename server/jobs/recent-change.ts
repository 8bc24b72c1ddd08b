import { weekBounds, type RecentChange } from '../../core/analysis/trajectory/weeks.ts'
import { consecutivePairs } from '../../core/model/collections.ts'
import type { WeekChange } from '../../core/model/files.ts'
import { isOverLimit } from '../../core/model/skip-reasons.ts'
import { steadyTimes } from '../../core/select/sampling.ts'
import type { Placement, Scope } from '../../core/select/scope.ts'
import type { Step } from '../sources/git/history.ts'
import type { ObjectReader } from '../sources/git/objects.ts'
import { Trees } from '../sources/git/tree.ts'
import { readFile } from './file-reader.ts'

/** Counts how each file's lines changed in each of the eight weeks up to the last step. Nothing is parsed. */
export function recentChange(
  steps: Step[],
  isTruncated: boolean,
  objects: ObjectReader,
  scope: Scope,
): RecentChange {
  const times = steadyTimes(steps)
  const endMs = times.at(-1) ?? 0
  const bounds = weekBounds(endMs).map((boundMs) => steps[times.findLastIndex((ms) => ms <= boundMs)])
  const firstKnownWeek = isTruncated ? bounds.findIndex((step) => step) : 0
  const trees = new Trees(objects)
  const linesOf = (placement: Placement, blob: string | undefined): number => {
    if (!blob || placement.skip) return 0
    const text = readFile(objects, scope, { placement, blob })
    if (typeof text !== 'string') return isOverLimit(text.reason) ? (text.lines ?? 0) : 0
    return placement.dialect.language.code(text, placement.dialect.grammar).lines
  }
  const changes = consecutivePairs(bounds).flatMap(([start, end], week) =>
    [...trees.changes(start?.folderTree, end?.folderTree)].flatMap(
      ({ path, before, after }): WeekChange[] => {
        const placement = scope.place(path)
        if (!placement || week < firstKnownWeek) return []
        const deltaLoc = linesOf(placement, after) - linesOf(placement, before)
        return deltaLoc === 0
          ? []
          : [{ week, path, language: placement.language, isTest: placement.isTest, deltaLoc }]
      },
    ),
  )
  return { endMs, firstKnownWeek, changes }
}
