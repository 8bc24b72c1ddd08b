import type { Lately } from '../analysis/trajectory/lately.ts'
import type { Moment } from '../analysis/trajectory/phases.ts'
import type { Outline } from '../analysis/trajectory/trajectory.ts'
import { weekBounds } from '../analysis/trajectory/weeks.ts'
import { maxBy, sumBy } from '../model/collections.ts'
import {
  capitalised,
  formatCount,
  formatPercent,
  formatRatio,
  isoDate,
  listOf,
  monthOf,
  plural,
} from '../model/format.ts'
import { RULERS } from '../rulers/index.ts'
import type { Metrics } from '../rulers/metrics/index.ts'
import { havePublishedMeans } from '../rulers/paper.ts'
import { GRADED_RATIOS, unitOf, type GradedRatio } from '../rulers/reference.ts'
import { DAY_MS } from '../select/range.ts'
import type { Settings } from '../select/settings.ts'
import type { Movement } from '../track/movement.ts'
import { doubtsAboutMeans } from './panels.ts'

export const HEADLINES: Record<Exclude<Lately['state'], 'young'>, string> = {
  worse: 'Getting worse.',
  piling: 'Growing, and its problems with it.',
  better: 'Getting better.',
  steady: 'Holding steady.',
  resting: 'At rest.',
}

/** Whether the code is decaying: first now, and then how it came here. */
export interface Verdict {
  headline: string
  now: string
  story: string
}

export function verdictOf(outline: Outline): Verdict {
  const { trends, lately } = outline
  const only = (headline: string): Verdict => ({ headline, now: '', story: '' })
  if (trends.verbosity.last === null) return only('There is no code to score here.')
  if (trends.loc.last === 0) return only('No code is left here in the last sample.')
  const story = storyOf(outline)
  if (!lately)
    return { headline: headlineOfPhases(outline), now: `${capitalised(levelsOf(outline))}.`, story }
  const headline = lately.state === 'young' ? `Young. ${headlineOfPhases(outline)}` : HEADLINES[lately.state]
  return { headline, now: describeLately(lately, outline), story }
}

const LEAST_SAMPLES = 3

/** Where there is no code of eight weeks ago to go by, each ratio's last phase tells. */
function headlineOfPhases({ phases, basis }: Outline): string {
  if (basis.samplesWithCode < LEAST_SAMPLES) return 'Too few samples for a trend.'
  const latest = lastDirections(phases)
  if (latest.includes('rising')) return HEADLINES.worse
  return latest.includes('falling') ? HEADLINES.better : HEADLINES.steady
}

const lastDirections = (phases: Outline['phases']): (string | undefined)[] =>
  GRADED_RATIOS.map((id) => phases.findLast(({ metric }) => metric === id)?.direction)

/** Small ratios get a third decimal. */
const figure = (value: number): string => formatRatio(value, value > 0 && value < 0.1 ? 3 : 2)

const levelsOf = ({ trends }: Outline): string =>
  listOf(GRADED_RATIOS.flatMap((id) => (trends[id].now === null ? [] : `${id} is ${figure(trends[id].now)}`)))

function describeLately(lately: Lately, outline: Outline): string {
  const { state, toMs, linesFrom, linesTo, movements } = lately
  const weeks = `the eight weeks to ${isoDate(toMs)}`
  if (state === 'resting') return `No code changed in ${weeks}. ${capitalised(levelsOf(outline))}.`
  if (state === 'young')
    return `There was no code base before ${weeks}. Now it has ${plural(linesTo, 'line')}. ${capitalised(levelsOf(outline))}.`
  const moved = movements.filter((movement) => movement.state !== 'steady')
  const told = (moved.length > 0 ? moved : movements).map((movement) =>
    describeMovement(movement, RULERS[outline.ruler].metrics),
  )
  const growth = linesTo / linesFrom - 1
  const size =
    Math.abs(growth) < LEAST_GROWTH_TOLD
      ? ''
      : ` The code ${growth > 0 ? 'grew' : 'shrank'} by ${formatPercent(Math.abs(growth))}.`
  return `In ${weeks}, ${told.join(moved.length > 0 ? '; ' : ', and ')}.${size}`
}

const LEAST_GROWTH_TOLD = 0.05

export function describeMovement(
  { metric, from, to, amountFrom, amountTo, state, mostlyIn }: Movement,
  metrics: Metrics,
): string {
  const { unit, leastMove } = metrics[metric]
  const isLevel = Math.abs(to - from) < leastMove
  const ratio = isLevel
    ? `${metric} stayed near ${figure(to)}`
    : `${metric} ${to > from ? 'rose' : 'fell'} from ${figure(from)} to ${figure(to)}`
  if (state === 'steady' && isLevel) return ratio
  const amount = `${unit} went from ${formatCount(amountFrom)} to ${formatCount(amountTo)}`
  const where = mostlyIn && (state === 'worse' || state === 'piling') ? `, mostly in ${mostlyIn}` : ''
  return `${ratio}${state === 'piling' ? ', but' : ' as'} ${amount}${where}`
}

/** The ratio in the news, or else the one that moved the most. */
function leadingRatioOf({ phases, lately, reference }: Outline): string | undefined {
  const news =
    lately && lately.state !== 'young'
      ? lately.movements.find(({ state }) => state !== 'steady' && state === lately.state)?.metric
      : GRADED_RATIOS[lastDirections(phases).lastIndexOf('rising')]
  const travelOf = (id: GradedRatio): number =>
    sumBy(phases, ({ metric, from, to, direction }) =>
      metric === id && direction !== 'level' ? Math.abs(to.value - from.value) : 0,
    ) / unitOf(id, reference)
  return news ?? maxBy(GRADED_RATIOS.toReversed(), travelOf)
}

function storyOf(outline: Outline): string {
  const metric = leadingRatioOf(outline)
  const own = outline.phases.filter((phase) => phase.metric === metric)
  const [first] = own
  if (!first) return ''
  const isShort = (own.at(-1)?.to.atMs ?? 0) - first.from.atMs < SHORT_STORY_MS
  const dateOf = isShort ? isoDate : monthOf
  const when = ({ commit, subject, atMs }: Moment): string => (commit ? dateOf(atMs) : subject)
  const steps = own.map(({ to, direction, peak }) =>
    direction === 'level'
      ? `showed no trend up to ${when(to)} (${figure(to.value)})`
      : `${direction === 'rising' ? 'rose' : 'fell'} to ${figure(to.value)} by ${when(to)}${peak === null ? '' : `, after a peak of ${figure(peak)}`}`,
  )
  return `From ${figure(first.from.value)} ${isShort && first.from.commit ? 'on' : 'in'} ${when(first.from)}, ${metric} ${listOf(steps)}.`
}

const SHORT_STORY_MS = 120 * DAY_MS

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

/** The verdict counts back from the scanned commit. This says so where that is long before the scan. */
export function describeRest({
  scannedAtMs,
  settings,
  facts,
}: {
  scannedAtMs?: number
  settings: Settings
  facts: { weeksEndMs: number }
}): string {
  const [startMs = 0] = weekBounds(scannedAtMs ?? 0)
  const isResting = settings.until === null && facts.weeksEndMs > 0 && facts.weeksEndMs < startMs
  return isResting ? `It has been at rest since ${isoDate(facts.weeksEndMs)}.` : ''
}
