import { lineCountOf, type Location } from '../../model/span.ts'
import { locationOf, type CloneCopy } from '../../track/clones/groups.ts'
import type { Series } from '../../track/series.ts'

/** A copy that the change edited, with those that it left. Each is at its place after the change, if that is known. */
export interface LeftTwins {
  edited: Location & { name: string }
  twins: Location[]
}

/** Shorter copies are too often meant to go their own ways. */
const LEAST_LINES = 6
/** Past this, the copy was replaced or removed. */
const MOST_SHARE_CHANGED = 0.5

export function twinsLeftBehind(series: Series): LeftTwins[] {
  const [before] = series.change
  const edits = series.edits()
  const changesTo = (copy: CloneCopy): number => edits.changesTo(locationOf(copy))
  return series.followedCloneGroups(before).flatMap(({ copies, normalLines }) => {
    const twins = copies.filter((copy) => changesTo(copy) === 0 && edits.locate(locationOf(copy)))
    const copy = copies.find(
      (each) => changesTo(each) > 0 && changesTo(each) <= lineCountOf(each) * MOST_SHARE_CHANGED,
    )
    const edited = copy && edits.locate(locationOf(copy))
    if (!edited || twins.length === 0 || normalLines < LEAST_LINES) return []
    return {
      edited: { ...edited, name: copy.name },
      twins: twins.flatMap((twin) => edits.locate(locationOf(twin)) ?? []),
    }
  })
}
