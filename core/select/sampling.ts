import { unique } from '../model/collections.ts'
import type { Settings } from './settings.ts'

interface Dated {
  committedAtMs: number
}

/** Picks up to `samples` of the commits, which come oldest first. The last is always among them. */
export function pickSamples<Commit extends Dated>(
  commits: Commit[],
  { samples, spacing }: Pick<Settings, 'samples' | 'spacing'>,
): Commit[] {
  if (samples === 1) return commits.slice(-1)
  if (spacing === 'commits' && commits.length <= samples) return commits
  const evenly = (span: number): number[] =>
    Array.from({ length: samples }, (_, step) => (step * span) / (samples - 1))
  const times = steadyTimes(commits)
  const [firstMs = 0] = times
  const positions =
    spacing === 'commits'
      ? evenly(commits.length - 1).map(Math.round)
      : evenly((times.at(-1) ?? 0) - firstMs).map((elapsedMs) =>
          times.findLastIndex((ms) => ms - firstMs <= elapsedMs),
        )
  return unique(positions).flatMap((position) => commits[position] ?? [])
}

/**
 * Commit times that never run backwards. The most that agree with ancestry are believed, and the others
 * are held level, so that one wrong clock, early or late, does not move the commits after it.
 */
export function steadyTimes(commits: Dated[]): number[] {
  const believed = new Map<number, number>()
  for (let run = longestRun(commits); run; run = run.before) believed.set(run.position, run.ms)
  let latestMs = [...believed.values()].at(-1) ?? 0
  return commits.map((_, position) => {
    latestMs = believed.get(position) ?? latestMs
    return latestMs
  })
}

/** Commit times, each held between the believed ones around it, so that a wrong clock is in no far-off range. */
export function plausibleTimes(commits: Dated[]): number[] {
  const times = steadyTimes(commits)
  let nextBelievedMs = Infinity
  for (const [position, { committedAtMs }] of [...commits.entries()].reverse()) {
    const steadyMs = times[position] ?? committedAtMs
    if (steadyMs === committedAtMs) nextBelievedMs = steadyMs
    times[position] = Math.min(Math.max(committedAtMs, steadyMs), nextBelievedMs)
  }
  return times
}

/** The last commit of a series whose times never fall. */
interface Run {
  position: number
  ms: number
  before: Run | undefined
}

/** Patience sorting: `ends[n]` is the run of n + 1 commits that ends earliest. */
function longestRun(commits: Dated[]): Run | undefined {
  const ends: Run[] = []
  for (const [position, { committedAtMs: ms }] of commits.entries()) {
    let [low, high] = [0, ends.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((ends[middle] as Run).ms <= ms) low = middle + 1
      else high = middle
    }
    ends[low] = { position, ms, before: ends[low - 1] }
  }
  return ends.at(-1)
}

/** From 0 at the first sample to 1 at the last. */
export const progressAt = (position: number, samples: number): number =>
  samples === 1 ? 1 : position / (samples - 1)
