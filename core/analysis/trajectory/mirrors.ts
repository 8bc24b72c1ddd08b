import { groupBy, remembered } from '../../model/collections.ts'
import { differing, type ScoredFile } from '../../model/files.ts'
import { fileNameOf, foldersOf } from '../../model/paths.ts'

/** A folder whose files stand again, under the same names, in another. An empty original is the top folder. */
export interface Mirror {
  copy: string
  original: string
}

interface Overlap extends Mirror {
  files: number
  lines: number
}

const MIN_FILES = 2
const MIRRORED_SHARE = 0.7
/** A mirror that is less of the repository than this moves no score. */
const MIN_SHARE_OF_ALL = 0.1
/** A file that stands in more places than this is boilerplate, not a mirror. */
const MAX_TWINS = 6
const SOURCE_FOLDER = /(^|\/)(src|source)$/

const hasFunctions = ({ counts }: ScoredFile): boolean => counts.functions > 0

/** A generated copy may differ in its imports and comments, but keeps its functions. */
const likenessOf = ({ path, counts }: ScoredFile): string =>
  `${fileNameOf(path)}/${counts.functions}/${counts.maxCc}/${Math.round(counts.totalMass)}`

/** Those of each revision in turn. Most files have no twin in any, and are looked at only once. */
export function findMirrors(revisions: ScoredFile[][]): Mirror[] {
  const versions = revisions.flatMap(
    (files, position) => differing(revisions[position - 1] ?? [], files).came,
  )
  const alike = [...groupBy(versions.filter(hasFunctions), likenessOf).values()]
  const twinned = new Set(alike.filter((group) => group.some(({ path }) => path !== group[0].path)).flat())
  if (twinned.size === 0) return []
  return revisions.flatMap((files) => mirrorsIn(files, overlapsOf(files.filter((file) => twinned.has(file)))))
}

function mirrorsIn(files: ScoredFile[], overlaps: Overlap[]): Mirror[] {
  if (overlaps.length === 0) return []
  const linesIn = linesByFolder(files.filter(hasFunctions))
  const shareOf = ({ lines }: Overlap, folder: string): number => lines / (linesIn.get(folder) ?? Infinity)
  const mirrors = overlaps
    .filter(
      (overlap) =>
        shareOf(overlap, overlap.copy) >= MIRRORED_SHARE && shareOf(overlap, '') >= MIN_SHARE_OF_ALL,
    )
    .sort(
      (a, b) =>
        Number(SOURCE_FOLDER.test(a.copy)) - Number(SOURCE_FOLDER.test(b.copy)) ||
        shareOf(b, b.copy) - shareOf(a, a.copy) ||
        b.copy.length - a.copy.length,
    )
  // Two folders can mirror each other. The likelier copy comes first, and its original is then spared.
  const found: Mirror[] = []
  for (const { copy, original } of mirrors) {
    if (!found.some((known) => known.original === copy || known.copy === copy)) found.push({ copy, original })
  }
  return found
}

function overlapsOf(files: ScoredFile[]): Overlap[] {
  const overlaps = new Map<string, Overlap>()
  for (const twins of groupBy(files, likenessOf).values()) {
    if (twins.length > MAX_TWINS) continue
    for (const [file, twin] of twins.flatMap((one) =>
      twins.filter((other) => other !== one).map((other) => [one, other] as const),
    )) {
      const mirror = partingFolders(file.path, twin.path)
      const overlap = remembered(overlaps, JSON.stringify(mirror), () => ({ ...mirror, files: 0, lines: 0 }))
      overlap.files++
      overlap.lines += file.counts.lines
    }
  }
  return [...overlaps.values()].filter(({ copy, files }) => copy !== '' && files >= MIN_FILES)
}

/** What is left of two paths without the end that they share. */
function partingFolders(path: string, otherPath: string): Mirror {
  const [parts, otherParts] = [path.split('/'), otherPath.split('/')]
  while (parts.length > 0 && parts.at(-1) === otherParts.at(-1)) {
    parts.pop()
    otherParts.pop()
  }
  return { copy: parts.join('/'), original: otherParts.join('/') }
}

function linesByFolder(files: ScoredFile[]): Map<string, number> {
  const lines = new Map<string, number>()
  for (const { path, counts } of files) {
    for (const folder of ['', ...foldersOf(path)]) lines.set(folder, (lines.get(folder) ?? 0) + counts.lines)
  }
  return lines
}
