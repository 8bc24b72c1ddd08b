/** Agent marks, counted again over the commits that changed some of the files. */
import type { Place } from '../../model/files.ts'
import { tallyMarks, type IncomingCommits, type MarkTally } from './incoming.ts'

export interface Touches {
  places: Place[]
  /** The first-parent commits of the range. `sample` is the position of the first sample that holds one. */
  commits: { sample: number; places: number[]; incoming: Pick<IncomingCommits, 'authored' | 'marks'> }[]
}

export function marksWhere(
  { places, commits }: Touches,
  sampleCount: number,
  isKept: (place: Place) => boolean,
): { all: MarkTally; bySample: (MarkTally | null)[] } {
  const kept = places.map(isKept)
  const own = commits.filter((commit) => commit.places.some((position) => kept[position]))
  const tally = (some: Touches['commits']): MarkTally => tallyMarks(some.map(({ incoming }) => incoming))
  return {
    all: tally(own),
    bySample: Array.from({ length: sampleCount }, (_, at) =>
      at === 0 ? null : tally(own.filter(({ sample }) => sample === at)),
    ),
  }
}
