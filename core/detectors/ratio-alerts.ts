/** Alerts on verbosity and erosion themselves. */
import type { Sample } from '../analysis/trajectory/samples.ts'
import { formatRatio } from '../model/format.ts'
import { bandOf, METRIC_NAMES, type Ratio } from '../rulers/references.ts'
import type { Alert } from './alert.ts'
import { episodesOf, latestOf, lifeOf, type Episode } from './episodes.ts'
import type { Thresholds } from './thresholds.ts'

interface Reading {
  index: number
  value: number
  /** The ratio's denominator, which turns a difference back into lines or mass. */
  weight: number
  /** The part of the value that only counted-only rules flag. */
  countedOnly: number
}

const NEXT_STEPS: Record<Ratio, string> = {
  verbosity:
    'Merge the largest clones first, then follow the advice in the files that gained the most flagged lines.',
  erosion: 'Split the heaviest functions above CC 10 first: a few of them hold most of the mass.',
}
const COUNTED_ONLY_STEP =
  'Most of this rise is in counted-only lines, which are often ordinary code and need no change. Look only at the clones and advice among its movers.'
// So that a rise from 0.10 to 0.12 counts as 0.02.
const ROUNDING = 1e-9

const figure = ({ value }: Reading): string => formatRatio(value, 3)

export function ratioAlerts(ratio: Ratio, samples: Sample[], thresholds: Thresholds): Alert[] {
  const readings = samples.flatMap(
    ({ index, isComparable, lines, totalMass, countedOnlyLines, [ratio]: value }) => {
      if (value === null || !isComparable) return []
      return ratio === 'verbosity'
        ? { index, value, weight: lines, countedOnly: countedOnlyLines / lines }
        : { index, value, weight: totalMass, countedOnly: 0 }
    },
  )
  return [...bandCrossings(ratio, readings), ...sustainedRises(ratio, readings, thresholds)]
}

function bandCrossings(ratio: Ratio, readings: Reading[]): Alert[] {
  const top = bandOf(ratio, 'human').high
  const agentMean = bandOf(ratio, 'agent').mean
  return episodesOf(readings, ({ value }) => value > top).map((episode) => {
    const { before, during } = episode
    const passing = during.some(({ value }) => value > agentMean)
      ? ` It passed the agent mean of ${formatRatio(agentMean)}.`
      : ''
    return {
      kind: 'band-crossing',
      ...lifeOf(episode, ({ value }) => Number(value > agentMean)),
      ...aboutRatio(ratio, episode, top),
      message: `${METRIC_NAMES[ratio]} went from ${figure(before)} to ${figure(during[0])}, above the human band, which ends at ${formatRatio(top)}.${passing}${ending(episode)}`,
    }
  })
}

function sustainedRises(ratio: Ratio, readings: Reading[], thresholds: Thresholds): Alert[] {
  return riseEpisodes(readings, thresholds.riseSamples, thresholds[`${ratio}Rise`]).map((episode) => {
    const { before, during } = episode
    const steps = readings.indexOf(during[0]) - readings.indexOf(before)
    return {
      kind: 'sustained-rise',
      ...lifeOf(episode, ({ value }) => value),
      // What lies under the human mean is not at stake.
      ...aboutRatio(ratio, episode, Math.max(before.value, bandOf(ratio, 'human').mean)),
      message: `${METRIC_NAMES[ratio]} rose ${steps === 1 ? 'in one sample' : `${steps} samples running`}, from ${figure(before)} to ${figure(during[0])}.${ending(episode)}`,
    }
  })
}

/** A rise lasts until half of it, measured to its peak, is undone. */
function riseEpisodes(readings: Reading[], leastSteps: number, leastRise: number): Episode<Reading>[] {
  const episodes: Episode<Reading>[] = []
  let run: Reading[] = []
  for (const reading of readings) {
    const current = episodes.at(-1)
    const isHigher = reading.value > (run.at(-1)?.value ?? Infinity)
    const [before = reading] = (run = isHigher ? [...run, reading] : [reading])
    if (current && !current.after) extend(current, reading)
    else if (run.length > leastSteps && reading.value - before.value + ROUNDING >= leastRise) {
      episodes.push({ before, during: [reading], after: undefined })
    }
  }
  return episodes
}

function extend(rise: Episode<Reading>, reading: Reading): void {
  const peak = Math.max(...rise.during.map(({ value }) => value))
  if (reading.value <= (rise.before.value + peak) / 2 + ROUNDING) rise.after = reading
  else rise.during.push(reading)
}

const aboutRatio = (
  ratio: Ratio,
  episode: Episode<Reading>,
  floor: number,
): Omit<Alert, 'kind' | 'message' | keyof ReturnType<typeof lifeOf>> => ({
  metric: ratio,
  place: null,
  name: ratio,
  subjects: { now: [ratio], before: [] },
  track: null,
  excerpts: [],
  // Weighed by the size of the code when it opened, so that an old alert does not grow with the repository.
  stake: Math.max(latestOf(episode).value - floor, 0) * episode.during[0].weight,
  nextStep: isMostlyCountedOnly(episode.before, latestOf(episode)) ? COUNTED_ONLY_STEP : NEXT_STEPS[ratio],
})

const isMostlyCountedOnly = (before: Reading, after: Reading): boolean =>
  after.countedOnly - before.countedOnly > (after.value - before.value) / 2

function ending(episode: Episode<Reading>): string {
  if (episode.after) return ` It then came back to ${figure(episode.after)}.`
  return episode.during.length > 1 ? ` It is now ${figure(latestOf(episode))}.` : ''
}
