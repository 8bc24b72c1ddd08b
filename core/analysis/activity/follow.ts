/** Follows files and lines from one commit to its neighbour, through diffs and renames. Nothing is parsed. */
import { remembered } from '../../model/collections.ts'
import { hunksOf, type Hunk } from '../../model/diff.ts'
import { fileNameOf } from '../../model/paths.ts'
import type { Location, Span } from '../../model/span.ts'
import { linesIn } from '../../model/span.ts'
import { Matching, type Pair } from '../../track/matching.ts'
import { placeKey, type Activity } from './activity.ts'

interface Version {
  path: string
  blob: string
}

/** The source files that differ between two commits: `near` as the one that is known has them, and `far` as the other. */
export interface Step {
  near: Version[]
  far: Version[]
}

interface Trail {
  edits: number[]
  spans: { span: Span; edits: number[] }[]
}

/** A commit that touches more is a reformatting or a migration. Lines are followed through it, and it is no edit. */
export const MOST_FILES_OF_AN_EDIT = 50
const LEAST_LIKENESS_OF_FILES = 0.5
const MOST_COMPARED_PAIRS = 2500
/** With less of its lines left, code was written at that step. */
const LEAST_SHARE_KEPT = 0.1

export function followEdits(
  paths: string[],
  places: Location[],
  steps: Iterable<Step>,
  linesOf: (version: Version) => string[],
): Pick<Activity, 'files' | 'places'> {
  const trails = new Map(paths.map((path): [string, Trail] => [path, { edits: [], spans: [] }]))
  const files = Array.from(trails, ([path, { edits }]): [string, number[]] => [path, edits])
  const followed = places.map((place): [string, number[]] => {
    const edits: number[] = []
    trails.get(place.path)?.spans.push({ span: place, edits })
    return [placeKey(place), edits]
  })
  let position = 0
  for (const step of steps) {
    const pairs = pairVersions(step, linesOf)
    takeStep(trails, pairs, pairs.length > MOST_FILES_OF_AN_EDIT ? [] : [position], linesOf)
    position++
  }
  return { files: files.filter(([, edits]) => edits.length > 0), places: Object.fromEntries(followed) }
}

function takeStep(
  trails: Map<string, Trail>,
  pairs: Pair<Version>[],
  edit: number[],
  linesOf: (version: Version) => string[],
): void {
  const touched = pairs.flatMap(({ after: near, before: far }) => {
    const trail = near && trails.get(near.path)
    return trail ? { near, far, trail } : []
  })
  for (const { near } of touched) trails.delete(near.path)
  for (const { near, far, trail } of touched) {
    if (far) trails.set(far.path, trail)
    if (far?.blob === near.blob) continue
    trail.edits.push(...edit)
    if (trail.spans.length === 0) continue
    const lines = linesOf(near)
    const hunks = hunksOf(far ? linesOf(far) : [], lines)
    trail.spans = trail.spans.flatMap(({ span, edits }) => {
      if (hunks.some((hunk) => touches(hunk, span))) edits.push(...edit)
      const earlier = spanBefore(span, hunks, lines)
      return earlier ? { span: earlier, edits } : []
    })
  }
}

function pairVersions({ near, far }: Step, linesOf: (version: Version) => string[]): Pair<Version>[] {
  const sets = new Map<Version, Set<string>>()
  const setOf = (version: Version): Set<string> =>
    remembered(
      sets,
      version,
      () =>
        new Set(
          linesOf(version)
            .map((line) => line.trim())
            .filter(hasWord),
        ),
    )
  const likenessOf = (a: Version, b: Version): number => {
    const share =
      [...setOf(a)].filter((line) => setOf(b).has(line)).length / Math.max(setOf(a).size, setOf(b).size)
    return share >= LEAST_LIKENESS_OF_FILES ? share : 0
  }
  const farPaths = new Set(far.map(({ path }) => path))
  const added = near.filter(({ path }) => !farPaths.has(path)).length
  const mayCompareAll = added * (far.length - near.length + added) <= MOST_COMPARED_PAIRS
  return new Matching(far, near)
    .byKey(({ path }) => path)
    .byKey(({ blob }) => blob)
    .byLikeness(({ path }) => fileNameOf(path).replace(/\.\w+$/, ''), likenessOf)
    .byLikeness(() => (mayCompareAll ? '' : undefined), likenessOf)
    .pairs()
}

const hasWord = (line: string): boolean => /\w/.test(line)

/** Lines that went from just before or after a span were no part of it. */
const touches = ({ after: { from, to } }: Hunk, { startLine, endLine }: Span): boolean =>
  from < endLine && to >= startLine

/** From the first to the last of its lines that the other side has too. A stray brace or blank line does not count. */
function spanBefore(span: Span, hunks: Hunk[], lines: string[]): Span | undefined {
  const { startLine, endLine } = span
  const isNew = (line: number): boolean => hunks.some(({ after }) => after.from < line && line <= after.to)
  const own = hunks.filter((hunk) => touches(hunk, span))
  if (own.length > 0) {
    const worded = linesIn([[startLine, endLine]]).filter((line) => hasWord(lines[line - 1] ?? ''))
    if (worded.filter((line) => !isNew(line)).length <= worded.length * LEAST_SHARE_KEPT) return undefined
  }
  const shiftAt = (line: number): number => {
    const last = hunks.findLast(({ after }) => after.to < line)
    return last ? last.before.to - last.after.to : 0
  }
  const [first, last] = [own[0], own.at(-1)]
  return {
    startLine:
      first && isNew(startLine)
        ? Math.max(first.before.from + 1, first.before.to - (first.after.to - startLine))
        : startLine + shiftAt(startLine),
    endLine:
      last && isNew(endLine)
        ? Math.min(last.before.to, last.before.from + endLine - last.after.from)
        : endLine + shiftAt(endLine),
  }
}
