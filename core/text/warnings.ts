import type { Warning } from '../analysis/trajectory/warnings.ts'
import type { Notice } from '../model/errors.ts'
import { formatPercent, isoDate, listOfSome, plural, shortCommit } from '../model/format.ts'
import { globOf } from '../select/globs.ts'

export interface ShownWarning extends Notice {
  code: Warning['code']
  /** A glob that would mend it. */
  exclude?: string
}

type Wording<Code> = (warning: Warning & { code: Code }) => Omit<ShownWarning, 'code'>

const WORDINGS: { [Code in Warning['code']]: Wording<Code> } = {
  shallow: ({ cutAtMs }) => ({
    message: `This is a shallow clone: its history is cut at ${isoDate(cutAtMs)}.`,
    hint: 'Run `git fetch --unshallow` in it, then scan again.',
  }),
  'hidden-line': ({ merge, tip, commits, isMain }) => ({
    message: `${isMain ? 'The main line' : 'Most of this history'} lies behind the second parent of the merge ${shortCommit(merge)}, so ${plural(commits, 'commit')} count as one.`,
    hint: `To sample them, scan with \`--ref ${shortCommit(tip)}\`.`,
  }),
  links: ({ paths }) => ({
    message: `${plural(paths.length, 'symbolic link')} ${paths.length === 1 ? 'was' : 'were'} not followed: ${listOfSome(paths.slice(0, 3), paths.length)}.`,
    hint: 'To score what a link leads to, put a copy in its place.',
  }),
  'old-engine': () => ({
    message: 'This scan was counted by another version of the engine.',
    hint: 'Rescan to count it with this one, by both rulers. Its ledger must then be scored again.',
  }),
  'old-marks': () => ({
    message: 'Agent marks were read by an older list, so some may be missing or wrong.',
    hint: 'Rescan to read them again.',
  }),
  'empty-filter': ({ ruler }) =>
    ruler === 'paper'
      ? {
          message: 'No scored file passes these filters.',
          hint: "Check the language, and the folder, which counts from the scan's root.",
        }
      : {
          message: 'There is no product code here, and the review ruler counts nothing else.',
          hint: 'Check the language and the folder, set "roles" in slopeline.json, or use the paper’s ruler.',
        },
  'unmatched-glob': ({ glob, list, isFromConfig }) => ({
    message: `The ${list} glob "${glob}"${isFromConfig ? ' in slopeline.json' : ''} matches no file.`,
    hint: /[\s,;]/.test(glob.replace(/\{[^{}]*\}/g, ''))
      ? 'If these are several globs, give each on its own.'
      : 'Check its spelling and letter case. It counts from the scanned folder, and files that git ignores are never read.',
  }),
  'unsupported-language': ({ share, language, earlier }) => ({
    message: `${earlier ? `In ${plural(earlier, 'earlier sample')}, ` : ''}${formatPercent(share)} of the code is in languages that Slopeline does not score, mostly ${language}.`,
    hint: 'The figures describe only the rest.',
  }),
  partial: ({ samples, passedOver }) => ({
    message: `A source file is too large or too slow to parse in ${plural(samples, 'sample')}, marked partial and given no grade.${passedOver === 0 ? '' : ` Trends and alerts pass over ${plural(passedOver, 'sample')}, so that this cannot look like improvement.`}`,
    hint: 'Exclude the file, or raise SLOPELINE_MAX_FILE_BYTES or SLOPELINE_MAX_PARSE_MS and scan again.',
  }),
  mirror: ({ copy, original, samples }) => ({
    message: `${copy}/ mirrors ${original ? `${original}/` : 'the top folder'} in ${plural(samples, 'sample')}, so that code counts twice.`,
    hint: `If it is a generated copy, exclude ${globOf(copy)}.`,
    exclude: globOf(copy),
  }),
}

const NAMED_FILES = 3

/** For one commit, which has no samples to mark as partial. */
export const describeFilesOverLimit = (paths: string[]): Notice => ({
  message: `Too large or too slow to parse, and so not scored: ${listOfSome(paths.slice(0, NAMED_FILES), paths.length)}.`,
  hint: 'Exclude them, or raise SLOPELINE_MAX_FILE_BYTES or SLOPELINE_MAX_PARSE_MS.',
})

export const describeWarning = (warning: Warning): ShownWarning => ({
  code: warning.code,
  ...(WORDINGS[warning.code] as Wording<Warning['code']>)(warning),
})
