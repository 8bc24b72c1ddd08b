/** One revision, file by file, as a ruler reads it. */
import type { Facts } from '../../facts/measure/facts.ts'
import type { FunctionMeasure } from '../../facts/measure/functions.ts'
import { groupBy } from '../../model/collections.ts'
import { isHighComplexity } from '../../model/counts.ts'
import type { Contents, ScoredFile } from '../../model/files.ts'
import { NO_FILTERS, type Filters } from '../../select/filters.ts'
import type { CloneGroup } from '../../track/clones/groups.ts'
import { seriesOf, type Frame, type SeriesOptions } from '../../track/series.ts'

/** `review` is the same under either ruler. Its figures are null for a function that only the paper's sees. */
export type ListedFunction = FunctionMeasure & {
  review: { cognitive: number | null; isTangled: boolean | null }
}

export interface Listing extends Contents {
  files: (ScoredFile & Pick<Facts, 'hits'> & { functions: ListedFunction[] })[]
  clones: CloneGroup[]
}

export function listingOf(
  measured: Contents,
  options: SeriesOptions,
  filters: Filters = NO_FILTERS,
): Listing {
  const series = seriesOf([measured], options).filter(filters)
  const frame = series.frames[0] as Frame
  const files = frame.files.map((file) => {
    const { functions, hits } = series.factsOf(file)
    return {
      ...file,
      hits,
      functions: withTangle(functions, options.blobFactsOf(file).review?.functions ?? []),
    }
  })
  return { files, skipped: frame.skipped, clones: series.cloneGroups(frame) }
}

function withTangle(functions: FunctionMeasure[], reviewed: FunctionMeasure[]): ListedFunction[] {
  const placeOf = ({ startLine, name }: FunctionMeasure): string => `${startLine} ${name}`
  // Callbacks on one line can share a name, so each is taken in its turn.
  const waiting = groupBy(reviewed, placeOf)
  return functions.map((one) => {
    const twin = waiting.get(placeOf(one))?.shift()
    return {
      ...one,
      review: { cognitive: twin?.cognitive ?? null, isTangled: twin ? isHighComplexity(twin) : null },
    }
  })
}
