/** What episodes say of a function, a ratio or a sudden change, whichever detector found them. */
import { maxBy, unique } from '../model/collections.ts'
import { lesserComplexity, massOf, type Complexity, type Counts, type Totals } from '../model/counts.ts'
import { placeOfFile } from '../model/files.ts'
import { formatRatio } from '../model/format.ts'
import { RULERS } from '../rulers/index.ts'
import { METRICS, type RatioId } from '../rulers/metrics/index.ts'
import type { Ruler } from '../rulers/ruler.ts'
import type { RulerId } from '../select/settings.ts'
import { gainIn } from '../track/pair-files.ts'
import type { PlacedFunction } from '../track/pair-functions.ts'
import { Series, type Frame } from '../track/series.ts'
import type { Reading, Track } from '../track/tracks.ts'
import type { Episode, Excerpt, Life, Sentences, Topic } from './detector.ts'
import { courseOf, latestOf, type Course, type Streak } from './streaks.ts'

export type FunctionReading = Reading<PlacedFunction>

/** All are 0 while it does not exist. */
export function complexityAt({ version }: FunctionReading): Complexity {
  const { cc = 0, size = 0, cognitive, flat } = version ?? {}
  return { cc, size, cognitive, flat }
}

export const isTangledAt = (reading: FunctionReading, limit: number): boolean =>
  lesserComplexity(complexityAt(reading)) > limit

export function aboutFunction(track: Track<PlacedFunction>, streak: Streak<FunctionReading>): Topic {
  // A function exists for as long as something is wrong with it.
  const latest = latestOf(streak).version as PlacedFunction
  return {
    metric: 'erosion',
    place: { ...placeOfFile(latest.file), line: latest.startLine },
    name: latest.name,
    stake: massOf(latest),
    subjects: {
      now: functionSubjects(latest),
      before: unique(track.readings.flatMap(({ version }) => (version ? functionSubjects(version) : []))),
    },
    track: track.id,
    excerpts: [streak.before ?? [], latestOf(streak)].flat().flatMap(excerptOf),
  }
}

// The name finds it again after an edit, and the body after a move or a rename.
export const functionSubjects = ({
  file,
  name,
  bodyHash,
}: Pick<PlacedFunction, 'file' | 'name' | 'bodyHash'>): string[] => [
  `function ${file.path} ${name}`,
  `body ${bodyHash}`,
]

const excerptOf = ({ index, version }: FunctionReading): Excerpt[] =>
  version ? [{ index, path: version.file.path, startLine: version.startLine, endLine: version.endLine }] : []

export const NOWHERE = { place: null, track: null, excerpts: [] }

export interface RatioReading {
  index: number
  value: number
  totals: Totals
}

export interface RatioCourse extends Course<number> {
  ruler: RulerId
  /** It was read again after it opened. */
  hasGoneOn: boolean
  isMostlyHarmless: boolean
}

export const readingsOf = ({ frames }: Series, id: RatioId): RatioReading[] =>
  frames.flatMap(({ index, totals, scores: { [id]: value } }) =>
    value === null ? [] : { index, value, totals },
  )

/** What lies under the floor is not at stake. */
export function aboutRatio(
  { metrics }: Ruler,
  id: RatioId,
  streak: Streak<RatioReading>,
  floor: number,
): Topic & Pick<Life, 'from'> {
  // Weighed by the size of the code when it opened, so that an old alert does not grow with the repository.
  const stake = Math.max(latestOf(streak).value - floor, 0) * streak.during[0].totals[metrics[id].denominator]
  return {
    ...NOWHERE,
    metric: id,
    name: id,
    subjects: { now: [id], before: [] },
    stake,
    from: streak.before?.index,
  }
}

export function ratioCourseOf(ruler: Ruler, id: RatioId, streak: Streak<RatioReading>): RatioCourse {
  const { harmless, denominator } = ruler.metrics[id]
  const harmlessIn = ({ totals }: RatioReading): number =>
    harmless ? totals[harmless] / totals[denominator] : 0
  const [start, end] = [streak.before ?? streak.during[0], latestOf(streak)]
  return {
    ...courseOf(streak, ({ value }) => value),
    ruler: ruler.id,
    hasGoneOn: streak.during.length > 1,
    isMostlyHarmless:
      harmless !== undefined && harmlessIn(end) - harmlessIn(start) > (end.value - start.value) / 2,
  }
}

/** Ends a message on a ratio with where it stands now, and adds the next step. */
export function describeRatio({ metric, data }: Episode<RatioCourse>, opening: string): Sentences {
  const now = data.hasGoneOn ? ` It is now ${formatRatio(data.latest, 3)}.` : ''
  return {
    message: `${METRICS[metric].label} ${opening}${data.after === null ? now : ` It then came back to ${formatRatio(data.after, 3)}.`}`,
    nextStep: data.isMostlyHarmless
      ? 'Most of this rise is in counted-only lines, which are often ordinary code and need no change. Look only at the clones and advice among its movers.'
      : RULERS[data.ruler].metrics[metric as RatioId].nextStep,
  }
}

/** A sudden change between two frames, placed in the file that gained the most of a count. `data` gets that gain. */
export function eventBetween<Data>(
  series: Series,
  [before, after]: [Frame, Frame],
  count: keyof Counts,
  event: Pick<Episode<Data>, 'metric' | 'name' | 'stake' | 'data'>,
): Episode<Data & { gain: number }>[] {
  const edited = series.changed(before, after).filter((pair) => pair.after)
  const worst = maxBy(edited, (pair) => gainIn(pair, count))
  if (!worst?.after) return []
  const life: Life = {
    status: 'event',
    isInherited: false,
    opened: after.index,
    worsened: [],
    resolved: null,
  }
  const place = { ...placeOfFile(worst.after), line: null }
  const subjects = { now: [`file ${place.path}`], before: [] }
  const during = { fromMs: momentOf(before), toMs: momentOf(after) }
  return [
    {
      ...NOWHERE,
      ...life,
      ...event,
      place,
      subjects,
      during,
      data: { ...event.data, gain: gainIn(worst, count) },
    },
  ]
}

/** A checkpoint has no time, so its place in the run stands for one. */
const momentOf = ({ committedAtMs = 0, index }: Frame): number => committedAtMs || index
