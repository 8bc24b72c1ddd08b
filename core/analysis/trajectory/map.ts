/** A folder as tiles for a treemap. The largest folders are opened first, for as long as the tiles stay few. */
import { groupBy, maxBy, unique } from '../../model/collections.ts'
import { totalsOf, type ScoredFile } from '../../model/files.ts'
import { foldersOf } from '../../model/paths.ts'
import { scoresOf, type Metrics } from '../../rulers/metrics/index.ts'

export interface Tile {
  path: string
  isFile: boolean
  lines: number
  erosion: number | null
  verbosity: number | null
  /** The commits of the last year that changed it. */
  edits: number
  children?: Tile[]
}

const MOST_TILES = 300
const DEEPEST = 3
/** A folder with this share of the files is opened however deep it lies. */
const LARGE_SHARE = 0.08

export function mapOf(
  files: ScoredFile[],
  folder: string,
  metrics: Metrics,
  editsByPath: Map<string, number[]>,
): Tile {
  const inside = files.filter(({ path }) => folder === '' || path.startsWith(`${folder}/`))
  const closed: { tile: Tile; held: ScoredFile[]; depth: number }[] = []
  const tileOf = (path: string, held: ScoredFile[], depth: number): Tile => {
    const totals = totalsOf({ files: held, skipped: [] })
    const { erosion, verbosity } = scoresOf(totals, metrics)
    const edits = unique(held.flatMap((file) => editsByPath.get(file.path) ?? [])).length
    const tile = { path, isFile: held[0]?.path === path, lines: totals.lines, erosion, verbosity, edits }
    if (!tile.isFile && (depth < DEEPEST || held.length > inside.length * LARGE_SHARE))
      closed.push({ tile, held, depth })
    return tile
  }
  const root = tileOf(folder, inside, 0)
  for (let count = 0; closed.length > 0;) {
    const largest = maxBy(closed, ({ tile }) => tile.lines) as (typeof closed)[number]
    closed.splice(closed.indexOf(largest), 1)
    const entries = entriesIn(largest.tile.path, largest.held)
    if (largest.tile !== root && count + entries.length > MOST_TILES) continue
    count += entries.length
    largest.tile.children = entries
      .map(([path, held]) => tileOf(path, held, largest.depth + 1))
      .sort((a, b) => b.lines - a.lines)
      .slice(0, MOST_TILES)
  }
  return root
}

/** A folder that holds only one other goes by the path of that one. */
function entriesIn(folder: string, files: ScoredFile[]): [string, ScoredFile[]][] {
  const start = folder === '' ? 0 : folder.length + 1
  const entries = groupBy(files, ({ path }) => path.slice(0, `${path}/`.indexOf('/', start)))
  return Array.from(entries, ([entry, held]) => {
    const shared = foldersOf(held[0].path).findLast(
      (inner) => inner.startsWith(entry) && held.every(({ path }) => path.startsWith(`${inner}/`)),
    )
    return [shared ?? entry, held]
  })
}
