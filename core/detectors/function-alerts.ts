import { consecutivePairs, unique } from '../model/collections.ts'
import { massOf } from '../model/counts.ts'
import { formatCount, plural } from '../model/format.ts'
import type { FunctionReading, PlacedFunction, Track } from '../track/function-tracks.ts'
import type { CodeAlert, Excerpt } from './alert.ts'
import { episodesOf, latestOf, lifeOf, type Episode } from './episodes.ts'
import type { Thresholds } from './thresholds.ts'

const ccOf = ({ version }: FunctionReading): number => version?.cc ?? 0
const massAt = ({ version }: FunctionReading): number => (version ? massOf(version) : 0)

export const complexityCrossings = (track: Track, { complexity }: Thresholds): CodeAlert[] =>
  episodesOf(track.readings, (reading) => ccOf(reading) > complexity).flatMap((episode) => {
    const latest = latestOf(episode).version
    if (!latest) return []
    const excess = latest.cc - Math.floor(complexity)
    return {
      kind: 'complexity-crossing',
      ...lifeOf(episode, ccOf),
      ...aboutFunction(track, episode, latest),
      message: `${latest.name} ${crossingStory(episode, complexity)}.`,
      nextStep: `Move ${formatCount(excess)} of its ${plural(latest.cc - 1, 'decision')} into named functions, starting with the longest branch.`,
    }
  })

export const runaways = (track: Track, sampleIndexes: number[], thresholds: Thresholds): CodeAlert[] =>
  runawayEpisodes(track, sampleIndexes, thresholds).flatMap((episode) => {
    const { before, after } = episode
    const latest = latestOf(episode)
    if (!latest.version || !before.version) return []
    const figures = ({ cc, size }: PlacedFunction): string => `CC ${cc}, ${plural(size, 'line')}`
    const ending = after ? ` It ${after.version ? 'then shrank back' : 'was then removed'}.` : ''
    return {
      kind: 'runaway-function',
      ...lifeOf(episode, massAt),
      ...aboutFunction(track, episode, latest.version),
      message: `${latest.version.name} kept growing once it was complex: its mass went from ${formatCount(massAt(before))} (${figures(before.version)}) to ${formatCount(massAt(latest))} (${figures(latest.version)}).${ending}`,
      nextStep:
        'New work keeps landing in this function. Give the next change a function of its own, then move the last ones out too.',
    }
  })

/** What every alert on a function says of it. */
export function aboutFunction(
  track: Track,
  episode: Episode<FunctionReading>,
  latest: PlacedFunction,
): Pick<CodeAlert, 'metric' | 'place' | 'name' | 'stake' | 'subjects' | 'track' | 'excerpts'> {
  const { path, language, isTest } = latest.file
  return {
    metric: 'erosion',
    place: { path, language, isTest, line: latest.startLine },
    name: latest.name,
    stake: massOf(latest),
    subjects: {
      now: subjectsOf(latest),
      before: unique(track.readings.flatMap(({ version }) => (version ? subjectsOf(version) : []))),
    },
    track: track.id,
    excerpts: [episode.before, latestOf(episode)].flatMap(excerptOf),
  }
}

// The name finds it again after an edit, and the body after a move or a rename.
const subjectsOf = ({ file, name, bodyHash }: PlacedFunction): string[] => [
  `function ${file.path} ${name}`,
  `body ${bodyHash}`,
]

const excerptOf = ({ index, version }: FunctionReading): Excerpt[] =>
  version ? [{ index, path: version.file.path, startLine: version.startLine, endLine: version.endLine }] : []

function crossingStory(episode: Episode<FunctionReading>, limit: number): string {
  const { before, during, after } = episode
  const [first, latest] = [ccOf(during[0]), ccOf(latestOf(episode))]
  const opening = before.version ? `went from CC ${ccOf(before)} to ${first}` : `appeared with CC ${first}`
  if (!after)
    return `${opening}, above the limit of ${limit}${latest === first ? '' : `, and is now at ${latest}`}`
  return `${opening}, above the limit of ${limit}, and then ${after.version ? `came back to ${ccOf(after)}` : 'was removed'}`
}

/** Each counts from the function's first reading above the limit, and ends when its mass is back there. */
function runawayEpisodes(
  { readings }: Track,
  sampleIndexes: number[],
  thresholds: Thresholds,
): Episode<FunctionReading>[] {
  const episodes: Episode<FunctionReading>[] = []
  const isComplex = (reading: FunctionReading): boolean => ccOf(reading) > thresholds.complexity
  for (let start = readings.findIndex(isComplex); start !== -1;) {
    const [before, ...rest] = readings.slice(start) as [FunctionReading, ...FunctionReading[]]
    const calm = rest.findIndex((reading) => !isComplex(reading))
    const opening = firstRunaway(
      [before, ...rest.slice(0, calm === -1 ? undefined : calm)],
      sampleIndexes,
      thresholds,
    )
    const end = opening
      ? rest.find((reading) => reading.index > opening.index && massAt(reading) <= massAt(before))
      : rest[calm]
    const endIndex = end?.index ?? Infinity
    if (opening)
      episodes.push({
        before,
        during: [opening, ...rest.filter(({ index }) => index > opening.index && index < endIndex)],
        after: end,
      })
    start = readings.findIndex((reading) => reading.index >= endIndex && isComplex(reading))
  }
  return episodes
}

function firstRunaway(
  readings: [FunctionReading, ...FunctionReading[]],
  sampleIndexes: number[],
  thresholds: Thresholds,
): FunctionReading | undefined {
  const firstMass = massAt(readings[0])
  let running = 0
  return consecutivePairs(readings).find(([earlier, reading]) => {
    // A sample with no reading is one in which the function stood still.
    const isNextSample = sampleIndexes.indexOf(reading.index) === sampleIndexes.indexOf(earlier.index) + 1
    running = massAt(reading) > massAt(earlier) ? (isNextSample ? running : 0) + 1 : 0
    const hasGrown = massAt(reading) > firstMass
    return (
      hasGrown &&
      (running >= thresholds.runawaySamples || massAt(reading) >= thresholds.runawayFactor * firstMass)
    )
  })?.[1]
}
