/** The flags that several commands share, and their checking. */
import { Option, type Command } from 'commander'
import { THRESHOLD_NAMES } from '../../core/detectors/index.ts'
import { LANGUAGES } from '../../core/facts/languages/index.ts'
import { checked, filtersSchema, settingsSchema } from '../../core/input/schemas.ts'
import { AppError } from '../../core/model/errors.ts'
import type { Filters, View } from '../../core/select/filters.ts'
import { DEFAULT_SETTINGS, RULER_IDS, type Settings } from '../../core/select/settings.ts'

export interface SharedFlags {
  ref?: string
  samples?: string
  spacing?: string
  since?: string
  until?: string
  agentsSince?: string
  checkpoints?: string
  language?: string[]
  include?: string[]
  exclude?: string[]
  allFiles?: boolean
  threshold?: string[]
  folder?: string
  onlyLanguage?: string
  tests?: boolean
  testAlerts?: boolean
  ruler?: View['ruler']
  db?: string
}

export interface OutputFlags<Format extends string> {
  format: Format
  bom?: boolean
  output?: string
}

const HINT = 'Run the command with --help to see its options.'

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value]
export const commaSeparated = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value.split(','),
]

export const languageOption = (): Option =>
  new Option(
    '--language <names>',
    `only these, with commas between: ${LANGUAGES.map(({ id }) => id).join(', ')}`,
  ).argParser(commaSeparated)

export const thresholdOption = (): Option =>
  new Option(
    '--threshold <name=value>',
    `when an alert fires; repeatable: ${THRESHOLD_NAMES.join(', ')}`,
  ).argParser(commaSeparated)

export const rulerOption = (standard: string): Option =>
  new Option(
    '--ruler <name>',
    `paper to cite, review to decide what to do, or auto to go by the language (default: ${standard})`,
  ).choices([...RULER_IDS, 'auto'])

export const withCommitOptions = (command: Command): Command =>
  command
    .optionsGroup('Which commits:')
    .option('--samples <n>', `how many commits to score (default: ${DEFAULT_SETTINGS.samples})`)
    .addOption(
      new Option('--spacing <by>', 'spread the samples evenly over commits (the default) or time').choices([
        'commits',
        'time',
      ]),
    )
    .option(
      '--since <date>',
      'from this date (2024-01-31), this long before the head commit (90d, 6m, 3y), or "agents" for when they arrived',
    )
    .option('--until <date>', 'up to and including this date, or this long before the head commit')
    .option('--agents-since <date>', 'when coding agents arrived, to compare what was added before and after')
    .option(
      '--checkpoints <glob>',
      'score these folders of the source, in natural order, in place of commits',
    )
    .addOption(thresholdOption())

export const withFileOptions = (command: Command): Command =>
  command
    .optionsGroup('Which code:')
    .option('--ref <ref>', 'a branch, tag or commit (default: HEAD)')
    .addOption(languageOption())
    .option('--include <glob>', 'only the files or folders that match; repeatable', repeated)
    .option('--exclude <glob>', 'leave out the files or folders that match; repeatable', repeated)
    .option('--all-files', 'keep vendored, generated and minified files')

export const withFilterOptions = (command: Command): Command =>
  command
    .optionsGroup('Filters, which need no new scan:')
    .option('--folder <path>', 'count only this folder')
    .option('--only-language <name>', 'count only this language')
    .option('--no-tests', 'leave tests out of the figures')

export function withOutputOptions(command: Command, formats: readonly string[]): Command {
  command
    .optionsGroup('Output:')
    .addOption(new Option('--format <format>', 'how to print it').choices(formats).default('table'))
  if (formats.includes('csv'))
    command.option('--bom', 'start CSV with a byte-order mark, which Excel needs to keep accents')
  return command.option('-o, --output <file>', 'write to this file instead of stdout')
}

export const withDbOption = (command: Command): Command =>
  command
    .optionsGroup('Options:')
    .addOption(new Option('--db <file>', 'the database (default: in your data folder)').env('SLOPELINE_DB'))

export function settingsOf(flags: SharedFlags): Settings {
  const { ref, spacing, since, until, language: languages, include, exclude, allFiles, agentsSince } = flags
  const samples = flags.samples === undefined ? undefined : Number(flags.samples)
  const pairs = (flags.threshold ?? []).map((text) => text.split('='))
  const thresholds = Object.fromEntries(pairs.map(([name = '', value]) => [name.trim(), Number(value)]))
  const given = {
    ref,
    samples,
    spacing,
    since,
    until,
    languages,
    include,
    exclude,
    allFiles,
    thresholds,
    agentsSince,
    checkpoints: flags.checkpoints,
  }
  return checked(settingsSchema, given, HINT)
}

export const filtersOf = ({ folder, onlyLanguage, tests, testAlerts }: SharedFlags): Filters =>
  checked(filtersSchema, { folder, language: onlyLanguage, tests, testAlerts }, HINT)

export const viewOf = (flags: SharedFlags): View => ({ ...filtersOf(flags), ruler: flags.ruler })

export function wholeNumberOf(flag: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
  throw new AppError(
    'bad-input',
    `${flag} is "${text}", but must be a whole number from ${least} to ${most}.`,
    { hint: HINT },
  )
}
