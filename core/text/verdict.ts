import type { Trend } from '../analysis/trajectory/trend.ts'
import { maxBy, sumBy } from '../model/collections.ts'
import type { ScoredFile, StoredFrame } from '../model/files.ts'
import { formatCount, formatRatio, plural } from '../model/format.ts'
import { METRIC_NAMES, RATIOS, type Metric, type Ratio } from '../rulers/references.ts'
import { pairFiles } from '../track/pair-files.ts'

const NUMERATORS = { verbosity: 'flaggedLines', erosion: 'highCcMass' } as const
const WORST_FIRST = ['rising', 'falling', 'no-trend', 'too-few']

/** Says in words whether the code is decaying, the worst news first. */
export function verdictOf(trends: Record<Metric, Trend>, frames: StoredFrame[]): string {
  const { verbosity, erosion, loc } = trends
  if (verbosity.last === null) return 'There is no code to score here.'
  if (loc.last === 0) return 'No code is left here in the last sample.'
  if (verbosity.verdict === 'too-few') {
    const erosionNow = erosion.last === null ? '' : ` and erosion ${formatRatio(erosion.last)}`
    return `Too few samples for a trend. Verbosity is ${formatRatio(verbosity.last)}${erosionNow}.`
  }
  const ratios =
    verbosity.verdict === 'no-trend' && erosion.verdict === 'no-trend'
      ? ['Neither verbosity nor erosion shows a trend.']
      : RATIOS.toReversed()
          .sort((a, b) => WORST_FIRST.indexOf(trends[a].verdict) - WORST_FIRST.indexOf(trends[b].verdict))
          .map((ratio) => ratioSentence(ratio, trends[ratio], frames))
  return [...ratios, sizeSentence(loc), fewSamplesSentence(verbosity, frames)].filter(Boolean).join(' ')
}

function fewSamplesSentence({ fewSamples }: Trend, frames: StoredFrame[]): string {
  const withCode = frames.filter(({ files }) => files.some(({ counts }) => counts.lines > 0))
  return fewSamples ? `This rests on few samples (${withCode.length}).` : ''
}

function ratioSentence(ratio: Ratio, trend: Trend, frames: StoredFrame[]): string {
  const name = METRIC_NAMES[ratio]
  if (trend.verdict === 'no-trend') return `${name} shows no trend.`
  if (trend.verdict === 'too-few') return `${name} has too few samples with functions for a trend.`
  const { from, to, isFitted } = courseOf(trend)
  const digits = formatRatio(from) === formatRatio(to) ? 3 : 2
  const figures = `${formatRatio(from, digits)} to ${formatRatio(to, digits)}`
  if (isFitted) return `${name} is ${trend.verdict}: ${figures} along its trend.`
  const culprit = trend.verdict === 'rising' && mainGainer(ratio, frames)
  return `${name} is ${trend.verdict}: ${figures}${culprit ? `, most of it in ${culprit}` : ''}.`
}

function sizeSentence(trend: Trend): string {
  if (trend.verdict !== 'rising' && trend.verdict !== 'falling') return ''
  const { from, to, isFitted } = courseOf(trend)
  const verb = trend.verdict === 'rising' ? 'grew' : 'shrank'
  return `The code ${verb} from ${formatCount(from)} to ${plural(Math.round(to), 'line')}${isFitted ? ' along its trend' : ''}.`
}

/** The first and last values, unless one odd end makes them contradict the trend. */
function courseOf({ first, last, line }: Trend): { from: number; to: number; isFitted: boolean } {
  const [from, to] = [first ?? 0, last ?? 0]
  if (!line || Math.sign(to - from) === Math.sign(line.end - line.start)) return { from, to, isFitted: false }
  return { from: Math.max(line.start, 0), to: Math.max(line.end, 0), isFitted: true }
}

/** The file that holds more than half of all that was gained, if there is one. */
function mainGainer(ratio: Ratio, frames: StoredFrame[]): string | undefined {
  const amount = (file: ScoredFile | undefined): number => file?.counts[NUMERATORS[ratio]] ?? 0
  const gains = pairFiles(frames[0]?.files ?? [], frames.at(-1)?.files ?? []).map(({ before, after }) => ({
    path: after?.path,
    gain: Math.max(amount(after) - amount(before), 0),
  }))
  const largest = maxBy(gains, ({ gain }) => gain)
  return largest && largest.gain > sumBy(gains, ({ gain }) => gain) / 2 ? largest.path : undefined
}
