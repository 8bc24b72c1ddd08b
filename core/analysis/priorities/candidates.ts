/** All that could be a priority at one frame: its tangled functions and its copies. */
import { idOf } from '../../detectors/alerts.ts'
import type { AlertKind } from '../../detectors/index.ts'
import { directiveOn } from '../../detectors/silences.ts'
import { functionSubjects } from '../../detectors/topics.ts'
import { lesserComplexity, type Complexity } from '../../model/counts.ts'
import { placeOfFile, type Place } from '../../model/files.ts'
import { fileNameOf } from '../../model/paths.ts'
import type { Location } from '../../model/span.ts'
import { passes, type Filters } from '../../select/filters.ts'
import { locationOf } from '../../track/clones/groups.ts'
import type { Frame, Series } from '../../track/series.ts'

export interface Candidate extends Place {
  /** That of the alert which the same code has or would have, so that accepting one accepts the other. */
  id: string
  kind: 'function' | 'copies'
  subjects: string[]
  name: string
  /** A function has one. */
  places: [Location, ...Location[]]
  /** Of a function. */
  complexity: Complexity | null
  weight: number
}

export const ALERT_KIND_OF: Record<Candidate['kind'], AlertKind> = {
  function: 'complexity-crossing',
  copies: 'third-copy',
}

/** Merging 100 repeated lines is worth about as much as splitting a function of CC 20 and 100 lines. */
const WEIGHT_OF_A_REPEATED_LINE = 2
/** Merging shorter copies is a chore, and no priority. */
const LEAST_COPY_LINES = 8

/** Mass, but by the lesser complexity, so that a long flat `switch` does not come first. */
const weightOf = ({ cc, flat = 0, cognitive = cc, size }: Complexity): number =>
  Math.min(cc - flat, cognitive) * Math.sqrt(size)

export function candidatesIn(series: Series, frame: Frame, limit: number): Candidate[] {
  const functions = frame.files.flatMap((file) => {
    const { functions: all, directives } = series.factsOf(file)
    return all
      .filter((one) => lesserComplexity(one) > limit && !directiveOn(directives, ALERT_KIND_OF.function, one))
      .map((one): Omit<Candidate, 'id'> => {
        const { name, startLine, endLine, cc, cognitive, flat, size } = one
        return {
          ...placeOfFile(file),
          kind: 'function',
          subjects: functionSubjects({ ...one, file }),
          name,
          places: [{ path: file.path, startLine, endLine }],
          complexity: { cc, cognitive, flat, size },
          weight: weightOf(one),
        }
      })
  })
  const copies = series
    .cloneGroups(frame)
    .flatMap(({ shape, normalLines, lines, copies: [first, ...others] }): Omit<Candidate, 'id'>[] => {
      if (!first || others.length === 0 || normalLines < LEAST_COPY_LINES) return []
      if (
        [first, ...others].some((copy) =>
          directiveOn(series.factsOf(copy.file).directives, ALERT_KIND_OF.copies, copy),
        )
      )
        return []
      const isNamed =
        first.name !== '' &&
        series
          .factsOf(first.file)
          .functions.some((one) => one.name === first.name && one.endLine >= first.endLine)
      return [
        {
          ...placeOfFile(first.file),
          kind: 'copies',
          subjects: [`clone ${shape}`],
          name: isNamed ? first.name : fileNameOf(first.file.path),
          places: [locationOf(first), ...others.map(locationOf)],
          complexity: null,
          weight: WEIGHT_OF_A_REPEATED_LINE * Math.min(lines, normalLines) * others.length,
        },
      ]
    })
  const seen = new Map<string, number>()
  return [...functions, ...copies]
    .sort((a, b) => b.weight - a.weight)
    .map((candidate) => {
      // Callbacks in one file can share a name.
      const id = idOf(ALERT_KIND_OF[candidate.kind], candidate.subjects[0] ?? '')
      const rank = (seen.get(id) ?? 0) + 1
      seen.set(id, rank)
      return { id: rank === 1 ? id : `${id}-${rank}`, ...candidate }
    })
}

/** Copies belong to every folder that holds one of them. */
export const isInView = (candidate: Candidate, filters: Filters): boolean =>
  candidate.places.some(({ path }) => passes(filters, { ...candidate, path }))
