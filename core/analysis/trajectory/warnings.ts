/** What a reader must know before trusting the figures. */
import { groupBy, maxBy, sumBy } from '../../model/collections.ts'
import type { Notice } from '../../model/errors.ts'
import type { StoredFrame } from '../../model/files.ts'
import { formatPercent, isoDate, plural } from '../../model/format.ts'
import type { Filters } from '../../select/filters.ts'
import { globOf } from '../../select/globs.ts'
import { findMirrors } from './mirrors.ts'
import type { Sample } from './samples.ts'

export interface Warning extends Notice {
  code: 'shallow' | 'unsupported-language' | 'partial' | 'mirror' | 'old-engine' | 'empty-filter'
  /** A glob that would mend it. */
  exclude?: string
}

const MUCH = 0.25
const MOSTLY_PYTHON = 0.9

/** The reasons why the grade and the bands are only indicative. Empty when the paper's means apply. */
export function indicativeBecause(sample: Sample, { files }: StoredFrame, filters: Filters): string[] {
  const pythonLines = sumBy(files, ({ language, counts }) => (language === 'python' ? counts.lines : 0))
  const hasTests = files.some(({ isTest }) => isTest)
  return [
    pythonLines < MOSTLY_PYTHON * sample.lines &&
      'The published means were measured on Python, and this code is not all Python.',
    !(filters.tests && hasTests) &&
      'No tests are counted here, while the published means include them. Without tests, human erosion is about 0.39.',
    sample.partlyParsed.lines > MUCH * sample.lines &&
      `${formatPercent(sample.partlyParsed.lines / sample.lines)} of the lines are in files that parse only in part.`,
    sample.isPartial && 'Some source files are past a limit and were not scored.',
  ].filter((reason) => reason !== false)
}

export const warningsOf = (samples: Sample[], frames: StoredFrame[]): Warning[] => [
  ...(samples.some(({ files }) => files > 0) ? [] : [EMPTY_FILTER]),
  ...languageWarning(frames),
  ...partialWarning(samples),
  ...mirrorWarnings(frames),
]

export const shallowWarning = (cutAtMs: number): Warning => ({
  code: 'shallow',
  message: `This is a shallow clone: its history is cut at ${isoDate(cutAtMs)}.`,
  hint: 'Run `git fetch --unshallow` in it, then scan again.',
})

export const EMPTY_FILTER: Warning = {
  code: 'empty-filter',
  message: 'No scored file passes these filters.',
  hint: "Check the language, and the folder, which counts from the scan's root.",
}

function languageWarning(frames: StoredFrame[]): Warning[] {
  const judged = frames.map(unscoredShare)
  const affected = judged.filter(({ share }) => share > 0.5)
  const latest = affected.at(-1)
  if (!latest) return []
  const when = latest === judged.at(-1) ? '' : ` In ${plural(affected.length, 'earlier sample')},`
  const message = `${when} ${formatPercent(latest.share)} of the code is in languages that Slopeline does not score, mostly ${latest.language}.`
  return [
    { code: 'unsupported-language', message: message.trim(), hint: 'The figures describe only the rest.' },
  ]
}

function unscoredShare({ files, skipped }: StoredFrame): { share: number; language: string } {
  const linesOf = (some: { lines: number | null }[]): number => sumBy(some, ({ lines }) => lines ?? 0)
  const unscored = skipped.filter(({ reason }) => reason === 'unsupported-language')
  const largest = maxBy(
    groupBy(unscored, ({ language }) => language),
    ([, group]) => linesOf(group),
  )
  const all = linesOf(unscored) + linesOf(files.map(({ counts }) => counts))
  return { share: all === 0 ? 0 : linesOf(unscored) / all, language: largest?.[0] ?? '' }
}

function partialWarning(samples: Sample[]): Warning[] {
  const partial = samples.filter(({ isPartial }) => isPartial).length
  if (partial === 0) return []
  const leftOut = samples.filter(({ isComparable }) => !isComparable).length
  const effect =
    leftOut === 0
      ? ''
      : ` Trends and alerts pass over ${plural(leftOut, 'sample')}, so that this cannot look like improvement.`
  return [
    {
      code: 'partial',
      message: `A source file is too large or too slow to parse in ${plural(partial, 'sample')}, marked partial.${effect}`,
      hint: 'Exclude the file, or raise SLOPELINE_MAX_FILE_BYTES or SLOPELINE_MAX_PARSE_MS and scan again.',
    },
  ]
}

function mirrorWarnings(frames: StoredFrame[]): Warning[] {
  const sightings = groupBy(
    frames.flatMap(({ files }) => findMirrors(files)),
    ({ copy }) => copy,
  )
  return Array.from(sightings, ([copy, seen]) => ({
    code: 'mirror',
    message: `${copy}/ mirrors ${seen[0].original ? `${seen[0].original}/` : 'the top folder'} in ${plural(seen.length, 'sample')}, so that code counts twice.`,
    hint: `If it is a generated copy, exclude ${globOf(copy)}.`,
    exclude: globOf(copy),
  }))
}
