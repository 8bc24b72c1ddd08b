import { unique } from '../collections.ts'
import type { Settings } from '../scope/settings.ts'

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

/** Commit times, held level wherever a wrong clock would make them run backwards. */
export function steadyTimes(commits: Dated[]): number[] {
  let latestMs = -Infinity
  return commits.map(({ committedAtMs }) => (latestMs = Math.max(latestMs, committedAtMs)))
}
