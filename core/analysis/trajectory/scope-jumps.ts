import { consecutivePairs, groupBy, sumBy } from '../../model/collections.ts'
import type { Contents, ScoredFile } from '../../model/files.ts'
import { foldersOf } from '../../model/paths.ts'
import { Series } from '../../track/series.ts'

/** So much came into the scored code or left it at once that the ratios before and after describe different things. */
export interface ScopeJump {
  index: number
  /** A folder that came or went whole, or a file that began or ceased to be skipped. */
  path: string
  /** Below 0 when it left. */
  lines: number
}

const LEAST_SHARE = 0.15
const LEAST_LINES = 200

const linesOf = (files: ScoredFile[]): number => sumBy(files, ({ counts }) => counts.lines)

export const scopeJumpsOf = (series: Series): ScopeJump[] =>
  consecutivePairs(series.frames).flatMap(([before, after]) => {
    const leastLines = Math.max(LEAST_LINES, LEAST_SHARE * Math.max(before.totals.lines, after.totals.lines))
    const pairs = series.changed(before, after)
    const added = pairs.flatMap((pair) => (pair.before ? [] : (pair.after ?? [])))
    const removed = pairs.flatMap((pair) => (pair.after ? [] : (pair.before ?? [])))
    const went = wholes(removed, after, leastLines).map(({ path, lines }) => ({ path, lines: -lines }))
    return [...wholes(added, before, leastLines), ...went].map((jump) => ({ index: after.index, ...jump }))
  })

/** Groups files that one sample lacks by the outermost folder that it lacks too. */
function wholes(files: ScoredFile[], lacking: Contents, leastLines: number): Omit<ScopeJump, 'index'>[] {
  if (linesOf(files) < leastLines) return []
  const folders = new Set(lacking.files.flatMap(({ path }) => foldersOf(path)))
  const skipped = new Set(lacking.skipped.map(({ path }) => path))
  const wholeOf = ({ path }: ScoredFile): string =>
    foldersOf(path).find((folder) => !folders.has(folder)) ?? (skipped.has(path) ? path : '')
  return Array.from(groupBy(files, wholeOf), ([path, group]) => ({ path, lines: linesOf(group) })).filter(
    ({ path, lines }) => path !== '' && lines >= leastLines,
  )
}
