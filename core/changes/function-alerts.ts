import { plural } from '../format.ts'
import { massOf } from '../measure/scores.ts'
import type { CodeAlert } from './alert.ts'
import { episodesOf, latestOf, lifeOf, type Episode } from './episodes.ts'
import type { FunctionReading, PlacedFunction, Track } from './function-tracks.ts'
import type { Thresholds } from './thresholds.ts'

const ccOf = ({ version }: FunctionReading): number => version?.cc ?? 0

export const complexityCrossings = (track: Track, { complexity }: Thresholds): CodeAlert[] =>
  episodesOf(track, (reading) => ccOf(reading) > complexity).flatMap((episode) => {
    const latest = latestOf(episode).version
    if (!latest) return []
    return {
      kind: 'complexity-crossing',
      ...lifeOf(episode, ccOf),
      ...about(latest),
      message: `${latest.name} ${crossingStory(episode, complexity)}.`,
      nextStep: `Move its longest branches into named functions, or turn a ladder of cases into a table, until at least ${plural(latest.cc - Math.floor(complexity), 'decision')} of its ${latest.cc - 1} are out.`,
    }
  })

function about(version: PlacedFunction): Pick<CodeAlert, 'metric' | 'place' | 'name' | 'stake'> {
  const { path, language, isTest } = version.file
  return {
    metric: 'erosion',
    place: { path, language, isTest, line: version.startLine },
    name: version.name,
    stake: massOf(version),
  }
}

function crossingStory(episode: Episode<FunctionReading>, limit: number): string {
  const { before, during, after } = episode
  const [first, latest] = [ccOf(during[0]), ccOf(latestOf(episode))]
  const opening = before.version ? `went from CC ${ccOf(before)} to ${first}` : `appeared with CC ${first}`
  if (!after)
    return `${opening}, above the limit of ${limit}${latest === first ? '' : `, and is now at ${latest}`}`
  return `${opening}, above the limit of ${limit}, and then ${after.version ? `came back to ${ccOf(after)}` : 'was removed'}`
}
