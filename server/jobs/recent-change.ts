import { weekBounds, type RecentChange, type WeekChange } from '../../core/analysis/trajectory/weeks.ts'
import { consecutivePairs, groupBy, sumBy } from '../../core/model/collections.ts'
import { placeOfFile } from '../../core/model/files.ts'
import { isTakenByPaper } from '../../core/rulers/paper-files.ts'
import { steadyTimes } from '../../core/select/sampling.ts'
import type { GitHistory, GitRevision } from '../sources/git/history.ts'
import type { FileReader } from './file-reader.ts'

/** Counts how each file's lines changed in each of the eight weeks up to the last revision. Nothing is parsed. */
export function recentChange(
  history: GitHistory,
  revisions: GitRevision[],
  reader: FileReader,
): RecentChange {
  const times = steadyTimes(revisions)
  const endMs = times.at(-1) ?? 0
  const bounds = weekBounds(endMs).map((boundMs) => revisions[times.findLastIndex((ms) => ms <= boundMs)])
  const firstKnownWeek = history.isTruncated ? bounds.findIndex((revision) => revision) : 0
  const changes = consecutivePairs(bounds).flatMap(([start, end], week) => {
    if (week < firstKnownWeek) return []
    const [before = [], after = []] = reader.lookUp(history.changedFiles(start?.folderTree, end?.folderTree))
    const [files, added] = [[...before, ...after], new Set(after)]
    const ofWeek = [...groupBy(files, ({ path }) => path).values()].map((versions): WeekChange => {
      const deltaLoc = sumBy(versions, (file) => reader.countLines(file) * (added.has(file) ? 1 : -1))
      return { week, ...placeOfFile(versions[0].placement), deltaLoc }
    })
    reader.save(files)
    return ofWeek.filter((change) => change.deltaLoc !== 0 && isTakenByPaper(change))
  })
  return { endMs, firstKnownWeek, changes }
}
