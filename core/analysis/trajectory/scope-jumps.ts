import { consecutivePairs, groupBy, sumBy } from '../../model/collections.ts'
import type { ScoredFile, StoredFrame } from '../../model/files.ts'
import { foldersOf } from '../../model/paths.ts'
import { pairFiles } from '../../track/pair-files.ts'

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

export const scopeJumpsOf = (frames: StoredFrame[]): ScopeJump[] =>
  consecutivePairs(frames).flatMap(([before, after], position) => {
    const leastLines = Math.max(
      LEAST_LINES,
      LEAST_SHARE * Math.max(linesOf(before.files), linesOf(after.files)),
    )
    const pairs = pairFiles(before.files, after.files)
    const came = wholes(
      pairs.flatMap((pair) => (pair.before ? [] : (pair.after ?? []))),
      before,
      leastLines,
    )
    const went = wholes(
      pairs.flatMap((pair) => (pair.after ? [] : (pair.before ?? []))),
      after,
      leastLines,
    )
    return [...came, ...went.map(({ path, lines }) => ({ path, lines: -lines }))].map((jump) => ({
      index: position + 2,
      ...jump,
    }))
  })

/** Groups files that one sample lacks by the outermost folder that it lacks too. */
function wholes(files: ScoredFile[], lacking: StoredFrame, leastLines: number): Omit<ScopeJump, 'index'>[] {
  if (linesOf(files) < leastLines) return []
  const folders = new Set(lacking.files.flatMap(({ path }) => foldersOf(path)))
  const skipped = new Set(lacking.skipped.map(({ path }) => path))
  const wholeOf = ({ path }: ScoredFile): string =>
    foldersOf(path).find((folder) => !folders.has(folder)) ?? (skipped.has(path) ? path : '')
  return Array.from(groupBy(files, wholeOf), ([path, group]) => ({ path, lines: linesOf(group) })).filter(
    ({ path, lines }) => path !== '' && lines >= leastLines,
  )
}
