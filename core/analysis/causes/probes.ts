/** A probe asks of any revision whether a problem is there, so that history can be bisected for it. */
import type { Alert } from '../../detectors/alerts.ts'
import { DETECTORS, type Thresholds } from '../../detectors/index.ts'
import type { Facts } from '../../facts/measure/facts.ts'
import { likeness } from '../../facts/measure/fingerprint.ts'
import type { FunctionMeasure } from '../../facts/measure/functions.ts'
import { maxBy, unique } from '../../model/collections.ts'
import { lesserComplexity, massOf } from '../../model/counts.ts'
import { overlaps, type Location } from '../../model/span.ts'
import { bandsOf } from '../../rulers/reference.ts'
import { locationOf } from '../../track/clones/groups.ts'
import type { Frame, Series } from '../../track/series.ts'

export interface Probe {
  /** The files to look at. Null takes all. */
  paths: string[] | null
  /** Where the problem is in a series of one frame. Undefined if it is not there. */
  find: (series: Series) => Location[] | undefined
}

type Test = (one: FunctionMeasure, facts: Facts) => boolean

const LEAST_LIKENESS = { named: 0.15, renamed: 0.6 }

const frameOf = ({ frames }: Series): Frame => frames[0] as Frame

/** It knows the function by its name or its code, and learns both again from each older version that it finds. */
export function functionProbe(start: FunctionMeasure, paths: string[], isWrong: Test): Probe {
  let known = start
  const ownName = ({ name }: FunctionMeasure): string => name.slice(name.lastIndexOf('.') + 1)
  return {
    paths,
    find(series) {
      const candidates = frameOf(series).files.flatMap((file) =>
        series.factsOf(file).functions.flatMap((one) => {
          const [share, isNamed] = [likeness(one.sketch, known.sketch), ownName(one) === ownName(known)]
          const isSame =
            share >= LEAST_LIKENESS[isNamed ? 'named' : 'renamed'] ||
            (one.name === known.name && paths.includes(file.path))
          return isSame ? { file, one, score: share + Number(one.name === known.name) / 4 } : []
        }),
      )
      const best = maxBy(candidates, ({ score }) => score)
      if (!best || !isWrong(best.one, series.factsOf(best.file))) return undefined
      known = best.one
      return [{ path: best.file.path, startLine: known.startLine, endLine: known.endLine }]
    },
  }
}

export const isTangledBy =
  (limit: number): Test =>
  (one) =>
    lesserComplexity(one) > limit

/** It knows the copies by their shape, or by the functions that they lie in and their size. By default it asks for all of them. */
export function copiesProbe(
  series: Series,
  frame: Frame,
  places: Location[],
  least?: number,
): Probe | undefined {
  const group = maxBy(
    series.cloneGroups(frame),
    ({ copies }) =>
      copies.filter((copy) => places.some((place) => place.path === copy.file.path && overlaps(place, copy)))
        .length,
  )
  if (!group) return undefined
  const names = new Set(group.copies.map(({ name }) => name))
  return {
    paths: unique(group.copies.map(({ file }) => file.path)),
    find: (earlier) =>
      earlier
        .cloneGroups(frameOf(earlier))
        .find(
          ({ shape, copies, normalLines }) =>
            copies.length >= (least ?? group.copies.length) &&
            (shape === group.shape ||
              (normalLines >= group.normalLines / 2 &&
                copies.filter(({ name }) => names.has(name)).length >= 2)),
        )
        ?.copies.map(locationOf),
  }
}

/** `series` is the one that the alert was found in. */
export function probeFor(alert: Alert, series: Series, thresholds: Thresholds): Probe | undefined {
  const frame = series.frames.find(({ index }) => index === alert.excerpts.at(-1)?.index)
  if (!frame) return totalsProbe(alert, series)
  const places = alert.excerpts.filter(({ index }) => index === frame.index)
  if (alert.kind === 'third-copy') return copiesProbe(series, frame, places, thresholds.copies)
  const hasBranches = (facts: Facts, owner: number | null): boolean =>
    facts.branches.some((set) => set.owner === owner && set.spans.length >= thresholds.branches)
  const track = series.functionTracks()[alert.track ?? -1]
  const versions = track?.readings
    .filter(({ index }) => index <= alert.opened)
    .flatMap(({ version }) => version ?? [])
  const opening = versions?.at(-1)
  if (!versions || !opening)
    return {
      paths: unique(places.map(({ path }) => path)),
      find: (earlier) =>
        frameOf(earlier).files.some((file) => hasBranches(earlier.factsOf(file), null)) ? [] : undefined,
    }
  const [before, after] = DETECTORS[alert.kind].figures(alert.data)
  const tests: Partial<Record<Alert['kind'], Test>> = {
    'third-branch': (one, facts) => hasBranches(facts, facts.functions.indexOf(one)),
    worse: (one) => one.cc >= (before ?? 0) + thresholds.worseBy,
    'runaway-function': (one) => massOf(one) >= Math.min(after, (before ?? after) * thresholds.runawayFactor),
  }
  const paths = unique(versions.slice(-2).map(({ file }) => file.path))
  return functionProbe(opening, paths, tests[alert.kind] ?? isTangledBy(thresholds.complexity))
}

/** A band has an edge to cross. Any other rise is put down to the commit that took it past halfway. */
function totalsProbe({ kind, metric, data }: Alert, { reference }: Series): Probe {
  const { blames } = DETECTORS[kind]
  const [before, after] = DETECTORS[kind].figures(data)
  const band = kind === 'band-crossing' ? bandsOf(metric, reference) : undefined
  const edge = band?.human.high ?? ((before ?? 0) + after) / 2
  return {
    paths: null,
    find(series) {
      const { totals, scores } = frameOf(series)
      return ((blames ? totals[blames.numerator] : scores[metric]) ?? 0) > edge ? [] : undefined
    },
  }
}
