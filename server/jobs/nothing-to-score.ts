import { dialectOf, LANGUAGES } from '../../core/facts/languages/index.ts'
import { groupBy, unique } from '../../core/model/collections.ts'
import { AppError } from '../../core/model/errors.ts'
import { isOverLimit, type SkippedFile } from '../../core/model/files.ts'
import { isoDate, listOf } from '../../core/model/format.ts'
import { anyGlob } from '../../core/select/globs.ts'
import type { Settings } from '../../core/select/settings.ts'

const supported = (): string => `Slopeline scores ${listOf(LANGUAGES.map(({ name }) => name))}.`

/** Says why a commit with these files has nothing to score. */
export function nothingToScore(
  paths: string[],
  skipped: Pick<SkippedFile, 'path' | 'language' | 'reason'>[],
  { languages, include }: Settings,
): AppError {
  const leftOut = unique(skipped.filter(({ path }) => dialectOf(path)).map(({ reason }) => reason))
  if (leftOut.length > 0) {
    return new AppError(
      'no-source',
      `Every file that could be scored was left out (${leftOut.join(', ')}).${askedFor(include, paths)}`,
      {
        hint: leftOut.some(isOverLimit)
          ? 'Raise SLOPELINE_MAX_FILE_BYTES or SLOPELINE_MAX_PARSE_MS.'
          : 'Check the include and exclude globs. To keep vendored, generated and minified files, use --all-files.',
      },
    )
  }
  const present = unique(paths.flatMap((path) => dialectOf(path)?.language.id ?? []))
  if (present.length > 0) {
    return new AppError('no-source', `There is no ${listOf(languages)} source here.`, {
      hint: `Choose a language that it has: ${present.join(', ')}.`,
    })
  }
  const others = [
    ...groupBy(
      skipped.filter(({ language }) => !LANGUAGES.some(({ id }) => id === language)),
      ({ language }) => language,
    ),
  ]
  if (others.length === 0) {
    return new AppError('no-source', 'There are no source files in these commits.', {
      hint: `${supported()} Commit some, or choose another branch with --ref.`,
    })
  }
  const names = others.sort(([, a], [, b]) => b.length - a.length).map(([name]) => name)
  return new AppError(
    'unsupported-language',
    `The code here is in ${listOf(names.slice(0, 3))}, which is not supported.`,
    { hint: `${supported()} Choose a repository or branch that has one of them.` },
  )
}

/** A browser URL's folder is among these, though the user typed no glob. */
function askedFor(include: string[], paths: string[]): string {
  if (include.length === 0) return ''
  const isUnmatched = paths.length > 0 && !paths.some(anyGlob(include))
  return ` The scan takes only ${listOf(include)}${isUnmatched ? ', which matches no file' : ''}.`
}

export const emptyRange = (timesMs: number[]): AppError =>
  new AppError('empty-range', 'No commit in this range changes a source file.', {
    hint: `Widen the range: source changed between ${isoDate(timesMs[0] ?? 0)} and ${isoDate(timesMs.at(-1) ?? 0)}.`,
  })
