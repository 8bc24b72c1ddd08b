import type { ParallelBranches } from '../facts/measure/branches.ts'
import { groupBy, maxBy, remembered, sumBy, unique } from '../model/collections.ts'
import type { FactsOf, ScoredFile, Stage } from '../model/files.ts'
import { formatCount, plural } from '../model/format.ts'
import { lineCountOf } from '../model/span.ts'
import type { FunctionReading, Track } from '../track/function-tracks.ts'
import { pairFiles } from '../track/pair-files.ts'
import { MAX_EXCERPTS, type CodeAlert } from './alert.ts'
import { episodesOf, latestOf, lifeOf, type Episode } from './episodes.ts'
import { aboutFunction } from './function-alerts.ts'
import type { Thresholds } from './thresholds.ts'

/** A function, or the code of a file that lies in none, at one sample. */
interface BranchReading extends FunctionReading {
  track: Track | undefined
  file: ScoredFile | undefined
  /** Its largest set of parallel branches. */
  branches: ParallelBranches | undefined
}

type FileReading = Pick<BranchReading, 'index' | 'file'>

/** Stands before the baseline, so that what was wrong from the start can be followed when it moves. */
const UNSEEN: BranchReading = {
  index: -1,
  version: undefined,
  track: undefined,
  file: undefined,
  branches: undefined,
}

export function thirdBranches(
  tracks: Track[],
  stages: Stage[],
  factsOf: FactsOf,
  thresholds: Thresholds,
): CodeAlert[] {
  const byOwner = new Map<ScoredFile, Map<number | null, ParallelBranches[]>>()
  const branchesOf = (file: ScoredFile | undefined, owner: number | null): ParallelBranches | undefined => {
    const sets = file && remembered(byOwner, file, () => groupBy(factsOf(file).branches, (set) => set.owner))
    return maxBy(sets?.get(owner) ?? [], ({ spans }) => spans.length)
  }
  const inFunctions = tracks.map((track) =>
    track.readings.map(({ index, version }) => ({
      index,
      version,
      track,
      file: version?.file,
      branches: version && branchesOf(version.file, version.ordinal),
    })),
  )
  const atTopLevel = trackFiles(stages).map((readings) =>
    readings.map((reading) => ({ ...UNSEEN, ...reading, branches: branchesOf(reading.file, null) })),
  )
  const episodes = [...inFunctions, ...atTopLevel].flatMap((readings) =>
    episodesOf([UNSEEN, ...readings], (reading) => countAt(reading) >= Math.max(thresholds.branches, 1)),
  )
  return joinMoves(episodes)
    .filter(({ before }) => before !== UNSEEN)
    .flatMap(alertOf)
}

const countAt = ({ branches }: BranchReading): number => branches?.spans.length ?? 0

/** Branches that left one function just as they entered another go on with their story. */
function joinMoves(episodes: Episode<BranchReading>[]): Episode<BranchReading>[] {
  const ended = new Map<string, Episode<BranchReading>[]>()
  const keyOf = (index: number, { branches }: BranchReading): string => `${index} ${branches?.shape ?? ''}`
  return episodes
    .toSorted((a, b) => a.during[0].index - b.during[0].index)
    .filter((episode) => {
      const { during, after } = episode
      const story = ended.get(keyOf(during[0].index, during[0]))?.pop() ?? episode
      if (story !== episode) {
        story.during.push(...during)
        story.after = after
      }
      if (after) remembered(ended, keyOf(after.index, latestOf(story)), () => []).push(story)
      return story === episode
    })
}

function trackFiles(stages: Stage[]): FileReading[][] {
  const tracks = new Set<FileReading[]>()
  let living = new Map<ScoredFile | undefined, FileReading[]>()
  let earlier: Stage | undefined
  for (const stage of stages) {
    const next: typeof living = new Map()
    const unseen = earlier ? [{ index: earlier.index, file: undefined }] : []
    for (const { before, after } of pairFiles(earlier?.files ?? [], stage.files)) {
      const readings = living.get(before) ?? [...unseen]
      readings.push({ index: stage.index, file: after })
      tracks.add(readings)
      if (after) next.set(after, readings)
    }
    living = next
    earlier = stage
  }
  return [...tracks]
}

function alertOf(episode: Episode<BranchReading>): CodeAlert[] {
  const { index, version, track, file, branches } = latestOf(episode)
  if (!file || !branches) return []
  const { path, language, isTest } = file
  const { spans } = branches
  const about = track && version ? aboutFunction(track, episode, version) : aboutTopLevel(episode)
  return [
    {
      kind: 'third-branch',
      ...lifeOf(episode, countAt),
      ...about,
      metric: 'erosion',
      place: { path, language, isTest, line: spans[0]?.startLine ?? null },
      excerpts: spans.slice(0, MAX_EXCERPTS).map((span) => ({ index, path, ...span })),
      stake: Math.round((sumBy(spans, lineCountOf) * (spans.length - 1)) / spans.length),
      message: `${version?.name ?? `The top level of ${path}`} ${branchStory(episode)}.`,
      nextStep: `Put what differs between the ${formatCount(spans.length)} branches in a table, or pass it to one function, and keep what they share once.`,
    },
  ]
}

function aboutTopLevel(episode: Episode<BranchReading>): Pick<CodeAlert, 'name' | 'subjects' | 'track'> {
  const subjectsAt = ({ file, branches }: BranchReading): string[] =>
    file && branches ? [`file ${file.path}`, `branches ${branches.shape}`] : []
  return {
    name: 'top-level code',
    subjects: { now: subjectsAt(latestOf(episode)), before: unique(episode.during.flatMap(subjectsAt)) },
    track: null,
  }
}

function branchStory(episode: Episode<BranchReading>): string {
  const { before, during, after } = episode
  const [first, latest] = [countAt(during[0]), countAt(latestOf(episode))]
  const figure = plural(first, 'near-identical branch', 'near-identical branches')
  const gain = countAt(before) > 0 ? `went from ${countAt(before)} to` : 'gained'
  const opening = `${before.file ? gain : 'appeared with'} ${figure}`
  if (after)
    return `${opening}, and then ${after.file ? `was left with ${countAt(after) || 'none'}` : 'was removed'}`
  return latest === first ? opening : `${opening}, and now has ${formatCount(latest)}`
}
