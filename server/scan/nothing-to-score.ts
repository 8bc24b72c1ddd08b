import { groupBy, unique } from '../../core/collections.ts'
import { AppError } from '../../core/errors.ts'
import { isoDate, listOf } from '../../core/format.ts'
import { dialectOf, LANGUAGES } from '../../core/languages/index.ts'
import type { Settings } from '../../core/scope/settings.ts'
import type { SkipReason } from '../../core/scope/skip-reasons.ts'

const SUPPORTED = `Slopeline scores ${listOf(LANGUAGES.map(({ name }) => name))}.`
const NOT_SOURCE: SkipReason[] = ['unsupported-language', 'notebook', 'declarations']

/** Says why a commit with these files has nothing to score. */
export function nothingToScore(
  paths: string[],
  skipped: { language: string; reason: SkipReason }[],
  { languages }: Settings,
): AppError {
  const leftOut = unique(skipped.map(({ reason }) => reason).filter((reason) => !NOT_SOURCE.includes(reason)))
  if (leftOut.length > 0) {
    return new AppError('no-source', `Every source file here was left out (${leftOut.join(', ')}).`, {
      hint: 'Check the include and exclude globs. To keep vendored, generated and minified files, use --all-files.',
    })
  }
  const present = unique(paths.flatMap((path) => dialectOf(path)?.language.id ?? []))
  if (present.length > 0) {
    return new AppError('no-source', `There is no ${listOf(languages)} source here.`, {
      hint: `Choose a language that it has: ${present.join(', ')}.`,
    })
  }
  const others = [
    ...groupBy(
      skipped.filter(({ reason }) => reason !== 'declarations'),
      ({ language }) => language,
    ),
  ]
  if (others.length === 0) {
    return new AppError('no-source', 'There are no source files in these commits.', {
      hint: `${SUPPORTED} Commit some, or choose another branch with --ref.`,
    })
  }
  const names = others.sort(([, a], [, b]) => b.length - a.length).map(([name]) => name)
  return new AppError(
    'unsupported-language',
    `The code here is in ${listOf(names.slice(0, 3))}, which is not supported.`,
    {
      hint: `${SUPPORTED} Choose a repository or branch that has one of them.`,
    },
  )
}

export const emptyRange = (timesMs: number[]): AppError =>
  new AppError('empty-range', 'No commit in this range changes a source file.', {
    hint: `Widen the range: source changed between ${isoDate(timesMs[0] ?? 0)} and ${isoDate(timesMs.at(-1) ?? 0)}.`,
  })
