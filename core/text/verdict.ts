import type { Outline } from '../analysis/trajectory/trajectory.ts'
import type { Trend } from '../analysis/trajectory/trend.ts'
import { sumBy } from '../model/collections.ts'
import { formatCount, formatPercent, formatRatio, plural } from '../model/format.ts'
import { METRIC_NAMES } from '../rulers/metrics/index.ts'
import { havePublishedMeans } from '../rulers/paper.ts'
import { GRADED_RATIOS } from '../rulers/reference.ts'
import { doubtsAboutMeans } from './panels.ts'

const WORST_FIRST = ['rising', 'falling', 'no-trend', 'too-few']

/** Says in words whether the code is decaying, the worst news first. */
export function verdictOf({ trends, basis }: Outline): string {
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
      : GRADED_RATIOS.toReversed()
          .sort((a, b) => WORST_FIRST.indexOf(trends[a].verdict) - WORST_FIRST.indexOf(trends[b].verdict))
          .map((ratio) => ratioSentence(trends[ratio], basis.mainGainers[ratio]))
  const doubt = verbosity.fewSamples ? `This rests on few samples (${basis.samplesWithCode}).` : ''
  return [...ratios, sizeSentence(loc), doubt].filter(Boolean).join(' ')
}

function ratioSentence(trend: Trend, mainGainer: string | null): string {
  const name = METRIC_NAMES[trend.metric]
  if (trend.verdict === 'no-trend') return `${name} shows no trend.`
  if (trend.verdict === 'too-few') return `${name} has too few samples with functions for a trend.`
  const { from, to, isFitted } = endsToQuote(trend)
  const digits = formatRatio(from) === formatRatio(to) ? 3 : 2
  const figures = `${formatRatio(from, digits)} to ${formatRatio(to, digits)}`
  if (isFitted) return `${name} is ${trend.verdict}: ${figures} along its trend.`
  const culprit = trend.verdict === 'rising' && mainGainer
  return `${name} is ${trend.verdict}: ${figures}${culprit ? `, most of it in ${culprit}` : ''}.`
}

function sizeSentence(trend: Trend): string {
  if (trend.verdict !== 'rising' && trend.verdict !== 'falling') return ''
  const { from, to, isFitted } = endsToQuote(trend)
  const verb = trend.verdict === 'rising' ? 'grew' : 'shrank'
  return `The code ${verb} from ${formatCount(from)} to ${plural(Math.round(to), 'line')}${isFitted ? ' along its trend' : ''}.`
}

/** The first and last values, unless one odd end makes them contradict the trend. */
function endsToQuote({ first, last, line }: Trend): { from: number; to: number; isFitted: boolean } {
  const [from, to] = [first ?? 0, last ?? 0]
  if (!line || Math.sign(to - from) === Math.sign(line.end - line.start)) return { from, to, isFitted: false }
  return { from: Math.max(line.start, 0), to: Math.max(line.end, 0), isFitted: true }
}

const MUCH = 0.25

/** The reasons why the grade and the bands are only indicative. Empty when the ruler's means apply. */
export function indicativeBecause(outline: Outline): string[] {
  const { ruler, languages, basis } = outline
  const { hasTests, partlyParsedLines, isPartial } = basis
  const lines = sumBy(languages, (language) => language.lines)
  const isByPaper = ruler === 'paper'
  return [
    isByPaper &&
      lines > 0 &&
      !havePublishedMeans(languages) &&
      'The published means were measured on Python, and this code is not all Python.',
    isByPaper &&
      !hasTests &&
      'No tests are counted here, while the published means include them. Without tests, human erosion is about 0.39.',
    ...(isByPaper ? [] : doubtsAboutMeans(outline)),
    partlyParsedLines > MUCH * lines &&
      `${formatPercent(partlyParsedLines / lines)} of the lines are in files that parse only in part.`,
    isPartial && 'Some source files are past a limit and were not scored.',
  ].filter((reason) => reason !== false)
}
