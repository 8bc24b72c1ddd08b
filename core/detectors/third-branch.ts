import type { ParallelBranches } from '../facts/measure/branches.ts'
import { groupBy, maxBy, remembered, sumBy, unique } from '../model/collections.ts'
import { placeOfFile, type ScoredFile } from '../model/files.ts'
import { formatCount, plural } from '../model/format.ts'
import { lineCountOf } from '../model/span.ts'
import type { PlacedFunction } from '../track/pair-functions.ts'
import { Series } from '../track/series.ts'
import type { Track } from '../track/tracks.ts'
import { MAX_EXCERPTS, type Detector, type Episode, type Life, type Topic } from './detector.ts'
import { courseOf, latestOf, lifeOf, streaksOf, type Course, type Streak } from './streaks.ts'
import { aboutFunction, type FunctionReading } from './topics.ts'

/** A function, or the code of a file that lies in none, in one frame. */
interface BranchReading extends FunctionReading {
  /** Undefined for code outside any function. */
  track: Track<PlacedFunction> | undefined
  file: ScoredFile | undefined
  /** Its largest set of parallel branches. */
  branches: ParallelBranches | undefined
}

const countAt = ({ branches }: BranchReading): number => branches?.spans.length ?? 0

export const thirdBranch: Detector<Course<number>, 'branches'> = {
  title: 'Third branch',
  about: 'A chain of ifs, a switch or a match gains one near-identical branch too many.',
  reads: 'code',
  thresholds: { branches: { standard: 3, least: 2, help: 'How many parallel branches open an alert' } },
  detect: (series, { branches }) =>
    joinMoves(
      branchReadings(series).flatMap((readings) =>
        streaksOf(readings, (reading) => countAt(reading) >= branches),
      ),
    ).flatMap((streak) => episodeOf(streak, series)),
  figures: ({ before, first }) => [before, first],
  describe: ({ name, track, place, status, data }) => ({
    message: `${track === null ? `The top level of ${place?.path}` : name} ${storyOf(data, status)}.`,
    nextStep: `Put what differs between the ${formatCount(data.latest)} branches in a table, or pass it to one function, and keep what they share once.`,
    whenWorse: `There were near-identical branches in ${name} already, and now there are more.`,
    whenResolved: `The near-identical branches in ${name} are gone.`,
  }),
}

/** The readings of each function, and then of each file's top level. */
function branchReadings(series: Series): BranchReading[][] {
  const byOwner = new Map<ScoredFile, Map<number | null, ParallelBranches[]>>()
  const branchesOf = (file: ScoredFile | undefined, owner: number | null): ParallelBranches | undefined => {
    const sets =
      file && remembered(byOwner, file, () => groupBy(series.factsOf(file).branches, (set) => set.owner))
    return maxBy(sets?.get(owner) ?? [], ({ spans }) => spans.length)
  }
  const read = (
    index: number,
    file?: ScoredFile,
    version?: PlacedFunction,
    track?: Track<PlacedFunction>,
  ): BranchReading => ({ index, version, track, file, branches: branchesOf(file, version?.ordinal ?? null) })
  return [
    ...series
      .functionTracks()
      .filter(({ readings }) =>
        readings.some(({ version }) => version && series.factsOf(version.file).branches.length > 0),
      )
      .map((track) => track.readings.map(({ index, version }) => read(index, version?.file, version, track))),
    ...series.fileTracks().map(({ readings }) => readings.map(({ index, version }) => read(index, version))),
  ]
}

/** Branches that left one function just as they entered another were moved, so the two streaks are one. */
function joinMoves(streaks: Streak<BranchReading>[]): Streak<BranchReading>[] {
  const ended = new Map<string, Streak<BranchReading>[]>()
  const keyOf = (index: number, { branches }: BranchReading): string => `${index} ${branches?.shape ?? ''}`
  return streaks
    .toSorted((a, b) => a.during[0].index - b.during[0].index)
    .filter((streak) => {
      const { during, after } = streak
      const whole = ended.get(keyOf(during[0].index, during[0]))?.pop() ?? streak
      if (whole !== streak) {
        whole.during.push(...during)
        whole.after = after
      }
      if (after) remembered(ended, keyOf(after.index, latestOf(whole)), () => []).push(whole)
      return whole === streak
    })
}

function episodeOf(streak: Streak<BranchReading>, series: Series): Episode<Course<number>>[] {
  const { track, file, branches, index: changedAt } = latestOf(streak)
  if (!file || !branches) return []
  const { spans } = branches
  const index = track ? changedAt : series.indexBefore(streak.after?.index ?? Infinity)
  return [
    {
      ...lifeOf(streak, countAt),
      ...(track ? aboutFunction(track, streak) : aboutTopLevel(streak)),
      metric: 'erosion',
      place: { ...placeOfFile(file), line: spans[0]?.startLine ?? null },
      excerpts: spans.slice(0, MAX_EXCERPTS).map((span) => ({ index, path: file.path, ...span })),
      stake: Math.round((sumBy(spans, lineCountOf) * (spans.length - 1)) / spans.length),
      data: courseOf(streak, countAt, (reading) => reading.file),
    },
  ]
}

function aboutTopLevel(streak: Streak<BranchReading>): Pick<Topic, 'name' | 'subjects' | 'track'> {
  const subjectsAt = ({ file, branches }: BranchReading): string[] =>
    file && branches ? [`file ${file.path}`, `branches ${branches.shape}`] : []
  const subjects = { now: subjectsAt(latestOf(streak)), before: unique(streak.during.flatMap(subjectsAt)) }
  return { name: 'top-level code', subjects, track: null }
}

function storyOf({ before, first, latest, after }: Course<number>, status: Life['status']): string {
  const gain = before ? `went from ${before} to` : 'gained'
  const opening = `${before === null ? 'appeared with' : gain} ${plural(first, 'near-identical branch', 'near-identical branches')}`
  if (status === 'resolved')
    return `${opening}, and then ${after === null ? 'was removed' : `was left with ${after || 'none'}`}`
  return latest === first ? opening : `${opening}, and now has ${formatCount(latest)}`
}
