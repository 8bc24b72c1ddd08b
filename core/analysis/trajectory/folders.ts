import { groupBy } from '../../model/collections.ts'
import type { Totals } from '../../model/counts.ts'
import { totalsOf, type Contents, type Place } from '../../model/files.ts'
import { scoresOf, type MetricId, type Scores } from '../../rulers/metrics/index.ts'
import { pointsOf, type SamplePoint, type ScanSeries } from './samples.ts'
import { trendsOf, type Trend } from './trend.ts'

/** A folder or a file, scored as if it were a repository. */
export interface FolderEntry extends Totals, Scores {
  path: string
  isFile: boolean
  points: SamplePoint[]
  trends: Record<MetricId, Trend>
}

const LISTED = 200

/** What a folder holds at one sample, those with the most high-CC mass first. An empty folder is the top. */
export function entriesOf(
  series: ScanSeries,
  folder: string,
  index: number,
): { entries: FolderEntry[]; total: number } {
  const prefix = folder === '' ? '' : `${folder}/`
  const entryOf = ({ path }: Place): string | undefined =>
    path.startsWith(prefix) ? prefix + (path.slice(prefix.length).split('/', 1)[0] ?? '') : undefined
  const grouped = series.frames.map(({ files, skipped }) => ({
    files: groupBy(files, entryOf),
    skipped: groupBy(skipped, entryOf),
  }))
  const contentsAt = (at: number, path: string): Contents => ({
    files: grouped[at - 1]?.files.get(path) ?? [],
    skipped: grouped[at - 1]?.skipped.get(path) ?? [],
  })
  const present = [...(grouped[index - 1]?.files ?? [])].flatMap(([path, [first]]) =>
    path === undefined ? [] : { path, isFile: first.path === path, ...totalsOf(contentsAt(index, path)) },
  )
  const entries = present
    .sort((a, b) => b.highCcMass - a.highCcMass || b.flaggedLines - a.flaggedLines || b.lines - a.lines)
    .slice(0, LISTED)
    .map((entry) => {
      const points = pointsOf(series.narrow((frame) => contentsAt(frame.index, entry.path)))
      return { ...entry, ...scoresOf(entry, series.ruler.metrics), points, trends: trendsOf(points) }
    })
  return { entries, total: present.length }
}
