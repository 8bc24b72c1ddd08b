/** What the server would refuse in a scan's settings, in the dialog's words, so that it can stand at the field. */
import { THRESHOLD_NAMES, THRESHOLDS, type Thresholds } from '../../core/detectors/index.ts'
import { parseBound, rangeOf, SINCE_AGENTS } from '../../core/select/range.ts'
import { MAX_SAMPLES, type Settings } from '../../core/select/settings.ts'

export type Mistakes = Partial<Record<keyof Settings | keyof Thresholds, string>>

export function mistakesInSettings(settings: Settings): Mistakes {
  const { samples, since, until, include, exclude, thresholds } = settings
  const isSampleCount = Number.isInteger(samples) && samples >= 1 && samples <= MAX_SAMPLES
  const mistakes = {
    samples: isSampleCount ? undefined : `Give a whole number from 1 to ${MAX_SAMPLES}.`,
    since: since === SINCE_AGENTS ? undefined : boundMistake(since),
    until: boundMistake(until) ?? orderMistake(since, until),
    include: globMistake(include, 'Exclude'),
    exclude: globMistake(exclude, 'Include'),
    ...Object.fromEntries(THRESHOLD_NAMES.map((name) => [name, thresholdMistake(name, thresholds[name])])),
  }
  return Object.fromEntries(Object.entries(mistakes).filter(([, mistake]) => mistake))
}

const boundMistake = (bound: string | null): string | undefined =>
  bound === null || parseBound(bound, 0)
    ? undefined
    : `“${bound}” is not a date such as 2024-01-31, or a length such as 90d, 6m or 3y.`

/** A length counts back from the head commit, which is not known here. So the ends must cross wherever it lies. */
function orderMistake(since: string | null, until: string | null): string | undefined {
  const ranges = [0, Date.now()].map((headMs) => rangeOf(since, until, headMs))
  return ranges.every(({ fromMs, toMs }) => fromMs > toMs) ? 'This lies before Since.' : undefined
}

function globMistake(globs: string[], otherField: string): string | undefined {
  const negated = globs.find((glob) => glob.startsWith('!'))
  return negated && `A glob cannot start with “!”. Put “${negated.slice(1)}” under ${otherField}.`
}

function thresholdMistake(name: keyof Thresholds, value: number | undefined): string | undefined {
  if (value === undefined) return undefined
  const { least } = THRESHOLDS[name]
  if (!least) return value > 0 && Number.isFinite(value) ? undefined : 'Give a number above 0.'
  return Number.isInteger(value) && value >= least ? undefined : `Give a whole number, ${least} or more.`
}
