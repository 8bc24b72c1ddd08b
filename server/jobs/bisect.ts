/** Finds the commit at which a problem came in, by measuring a few versions of the files concerned. */
import type { Cause } from '../../core/analysis/causes/cause.ts'
import type { Probe } from '../../core/analysis/causes/probes.ts'
import { dialectOf } from '../../core/facts/languages/index.ts'
import { decodeSource, splitLines } from '../../core/facts/syntax/text.ts'
import type { Contents } from '../../core/model/files.ts'
import type { Progress } from '../../core/model/progress.ts'
import type { Location } from '../../core/model/span.ts'
import type { Series } from '../../core/track/series.ts'
import type { GitHistory, GitRevision } from '../sources/git/history.ts'
import type { FileRef } from '../sources/history.ts'
import type { Measurer } from './measurer.ts'

export interface Search {
  history: GitHistory
  measurer: Measurer
  /** What to report while files are measured. */
  progress: Progress
  /** Makes a series of one frame, by the ruler that the probe asks for. */
  read: (contents: Contents) => Series
  probe: Probe
}

const MOST_MOVES = 8
/** So many of a place's longest lines tell which file it may have come from. */
const TELLING_LINES = 6

/** `line` is oldest first. The problem is there at its last commit, and not just before its first. */
export async function findCause(search: Search, line: GitRevision[]): Promise<Cause | undefined> {
  const [landed, ...within] = (await openingIn(search, line, search.probe.paths, 0)) ?? []
  if (!landed) return undefined
  const { id: commit, committedAtMs, subject } = within.at(-1) ?? landed
  return { commit, committedAtMs, subject, landedIn: landed.id }
}

/** The commit of this line that brought the problem, and then, if that is a merge, those within it that did. */
async function openingIn(
  search: Search,
  line: GitRevision[],
  paths: string[] | null,
  moves: number,
): Promise<GitRevision[] | undefined> {
  let places = await findAt(search, line.at(-1), paths)
  if (!places) return undefined
  let [low, high] = [0, line.length - 1]
  while (low < high) {
    const middle = (low + high) >> 1
    const found = await findAt(search, line[middle], paths)
    if (found) [high, places] = [middle, found]
    else low = middle + 1
  }
  const opening = line[high] as GitRevision
  const origins =
    paths && moves < MOST_MOVES
      ? originsOf(search, opening, places).filter((path) => !paths.includes(path))
      : []
  const wider = paths && [...paths, ...origins]
  // It may only have moved here, or been written on the branch that this commit merged.
  const moved =
    origins.length > 0 ? await openingIn(search, line.slice(0, high), wider, moves + 1) : undefined
  if (moved) return moved
  const within = await openingIn(search, branchOf(search.history, opening), paths, moves)
  return [opening, ...(within ?? [])]
}

async function findAt(
  { history, measurer, progress, read, probe }: Search,
  revision: GitRevision | undefined,
  paths: string[] | null,
): Promise<Location[] | undefined> {
  if (!revision) return undefined
  const files = paths?.flatMap((path) => fileAt(history, revision, path)) ?? revision.files()
  const [contents] = await measurer.measureLists([files], () => progress)
  return probe.find(read(contents as Contents))
}

function fileAt({ folder }: GitHistory, revision: GitRevision, path: string): FileRef[] {
  const blob = revision.find(folder + path)
  return blob ? [{ path, blob }] : []
}

/** The files that this commit took the lines of these places from. */
function originsOf({ history, measurer }: Search, revision: GitRevision, places: Location[]): string[] {
  const { isSource } = measurer.reader.scope
  const textOf = (file: FileRef | undefined): string => (file && decodeSource(history.read(file))) ?? ''
  const telling = places.flatMap(({ path, startLine, endLine }) =>
    splitLines(textOf(fileAt(history, revision, path)[0]))
      .slice(startLine - 1, endLine)
      .map((line) => line.trim())
      .sort((a, b) => b.length - a.length)
      .slice(0, TELLING_LINES),
  )
  const [before] = history.changedFiles(revision.previousTree, revision.folderTree)
  const languages = new Set(places.map(({ path }) => dialectOf(path)?.language.rules))
  return before
    .filter(({ path }) => isSource(path) && languages.has(dialectOf(path)?.language.rules ?? {}))
    .filter((file) => {
      const [was, is] = [textOf(file), textOf(fileAt(history, revision, file.path)[0])]
      return telling.some((line) => was.includes(line) && !is.includes(line))
    })
    .map(({ path }) => path)
}

/** The first-parent line of the branch that a merge brought in, oldest first. */
function branchOf(history: GitHistory, merge: GitRevision): GitRevision[] {
  const merged = new Map(history.mergedBy(merge).map((commit) => [commit.id, commit]))
  const line: GitRevision[] = []
  for (let commit = merged.get(merge.parents[1] ?? ''); commit; commit = merged.get(commit.parents[0] ?? ''))
    line.push(commit)
  return line.reverse()
}
