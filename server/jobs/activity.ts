/** Reads from history which files and lines were edited. */
import { LRUCache } from 'lru-cache'
import { callsItselfFix, type Activity } from '../../core/analysis/activity/activity.ts'
import { followEdits, type Step } from '../../core/analysis/activity/follow.ts'
import type { IncomingCommits } from '../../core/analysis/agents/incoming.ts'
import type { Touches } from '../../core/analysis/agents/touches.ts'
import { decodeSource, splitLines } from '../../core/facts/syntax/text.ts'
import { remembered } from '../../core/model/collections.ts'
import { placeOfFile, type Place } from '../../core/model/files.ts'
import type { Location } from '../../core/model/span.ts'
import { DAY_MS } from '../../core/select/range.ts'
import { steadyTimes } from '../../core/select/sampling.ts'
import type { Scope } from '../../core/select/scope.ts'
import type { GitHistory, GitRevision } from '../sources/git/history.ts'
import type { FileRef } from '../sources/history.ts'
import type { Plan } from './plan.ts'
import type { Watcher } from './watcher.ts'

export const YEAR_MS = 365 * DAY_MS

export function sourceStep(
  history: GitHistory,
  scope: Scope,
  { previousTree, folderTree }: GitRevision,
): Step {
  const [far = [], near = []] = history
    .changedFiles(previousTree, folderTree)
    .map((files) => files.filter(({ path }) => scope.isSource(path)))
  return { near, far }
}

/** A version is read as the far side of one step, and again as the near side of a later one. */
export function lineReader(history: GitHistory): (file: FileRef) => string[] {
  const recent = new LRUCache<string, string[]>({
    maxSize: 500_000,
    sizeCalculation: (lines) => lines.length + 1,
  })
  return (file) => {
    const lines = recent.get(file.blob) ?? splitLines(decodeSource(history.read(file)) ?? '')
    recent.set(file.blob, lines)
    return lines
  }
}

/** `revisions` go up to the end of the scan. The paths and places are those of its last sample. */
export function readActivity(
  history: GitHistory,
  scope: Scope,
  revisions: GitRevision[],
  { paths, places }: { paths: string[]; places: Location[] },
  { report }: Watcher,
): Activity {
  const times = steadyTimes(revisions)
  const endMs = times.at(-1) ?? 0
  // The oldest commit of a shallow clone only seems to add every file.
  const first = Math.max(
    times.findIndex((ms) => ms > endMs - YEAR_MS),
    Number(history.isTruncated),
  )
  const year = revisions.slice(first).reverse()
  function* steps(): Generator<Step> {
    for (const [done, revision] of year.entries()) {
      report({ phase: 'churn', done, total: year.length })
      yield sourceStep(history, scope, revision)
    }
  }
  const commits = year.map(({ id, message }, back) => ({
    commit: id,
    committedAtMs: times.at(-1 - back) ?? 0,
    isFix: callsItselfFix(message),
  }))
  return { endMs, commits, ...followEdits(paths, places, steps(), lineReader(history)) }
}

/** Which source files each commit of the range changed, so that a filter can count its marks again. */
export function readTouches(
  pathsOf: (revision: GitRevision) => string[],
  scope: Scope,
  { revisions, incoming, changing, picked }: Plan,
  { report }: Watcher,
): Touches {
  const places: Place[] = []
  const positions = new Map<string, number>()
  const positionOf = (path: string): number =>
    remembered(positions, path, () => places.push(placeOfFile(scope.place(path) as Place)) - 1)
  const incomingOf = new Map(
    revisions.map((revision, position) => [revision, incoming[position] as IncomingCommits]),
  )
  let sample = 0
  const commits = changing.map((revision, done) => {
    report({ phase: 'churn', done, total: changing.length })
    const { authored, marks } = incomingOf.get(revision) as IncomingCommits
    const touch = { sample, places: pathsOf(revision).map(positionOf), incoming: { authored, marks } }
    if (revision === picked[sample]) sample++
    return touch
  })
  return { places, commits }
}
