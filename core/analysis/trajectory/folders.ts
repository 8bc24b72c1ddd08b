import { groupBy } from '../../model/collections.ts'
import { erosionOf, sumCounts, verbosityOf, type Counts } from '../../model/counts.ts'
import type { StoredFrame } from '../../model/files.ts'
import type { Metric } from '../../rulers/references.ts'
import { pointsOf, type SamplePoint } from './samples.ts'
import { trendsOf, type Trend } from './trend.ts'

/** A folder or a file, scored as if it were a repository. */
export interface FolderEntry extends Pick<Counts, 'lines' | 'flaggedLines' | 'highCcMass'> {
  path: string
  isFile: boolean
  verbosity: number | null
  erosion: number | null
  points: SamplePoint[]
  trends: Record<Metric, Trend>
}

const LISTED = 200

/** What a folder holds at one sample, those with the most high-CC mass first. An empty folder is the top. */
export function entriesOf(
  frames: StoredFrame[],
  folder: string,
  index: number,
): { entries: FolderEntry[]; total: number } {
  const prefix = folder === '' ? '' : `${folder}/`
  const entryOf = ({ path }: { path: string }): string | undefined =>
    path.startsWith(prefix) ? prefix + (path.slice(prefix.length).split('/', 1)[0] ?? '') : undefined
  const grouped = frames.map((frame) => ({
    frame,
    files: groupBy(frame.files, entryOf),
    skipped: groupBy(frame.skipped, entryOf),
  }))
  const present = [...(grouped[index - 1]?.files ?? [])].flatMap(([path, files]) =>
    path === undefined
      ? []
      : [{ path, isFile: files[0].path === path, ...sumCounts(files.map(({ counts }) => counts)) }],
  )
  const entries = present
    .sort((a, b) => b.highCcMass - a.highCcMass || b.flaggedLines - a.flaggedLines || b.lines - a.lines)
    .slice(0, LISTED)
    .map((entry) => {
      const { path, isFile, lines, flaggedLines, highCcMass } = entry
      const points = pointsOf(
        grouped.map(({ frame, files, skipped }) => ({
          ...frame,
          files: files.get(path) ?? [],
          skipped: skipped.get(path) ?? [],
        })),
      )
      const scores = { verbosity: verbosityOf(entry), erosion: erosionOf(entry) }
      return {
        path,
        isFile,
        lines,
        flaggedLines,
        highCcMass,
        ...scores,
        points,
        trends: trendsOf(points),
      }
    })
  return { entries, total: present.length }
}
