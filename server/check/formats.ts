import type { Location } from '../../core/check/triggers.ts'
import type { Deltas, Standing } from '../../core/check/usual-merge.ts'
import { formatCount } from '../../core/format.ts'
import { escapeMarkdown, inlineCode } from '../../core/markdown.ts'
import { DECIMALS } from '../output/list.ts'
import { printable } from '../output/terminal.ts'
import { describeRule } from '../views/rules.ts'
import type { Check } from './check.ts'
import { toSarif } from './sarif.ts'
import {
  basisOf,
  headlineOf,
  scoreRows,
  scoresOf,
  sectionsOf,
  usualMergeSentences,
  type Item,
} from './wording.ts'

export const CHECK_FORMATS = {
  table: toTerminal,
  json: (check: Check) => toJson(toRecord(check)),
  markdown: toMarkdown,
  sarif: (check: Check) => toJson(toSarif(check)),
}

/** GitHub refuses a comment of more than 65,536 characters, and there are five lists. */
const LIST_CHARACTERS = 10_000

function toTerminal(check: Check): string {
  const paragraphs = [
    [headlineOf(check), basisOf(check)],
    check.changedPaths.length > 0 ? aligned(scoreRows(check)) : [],
    usualMergeSentences(check),
    ...sectionsOf(check).map(({ heading, items }) => [
      heading,
      ...items.flatMap(({ where, title, sentences }) => [
        `  ${`${where}  ${title}`.trimStart()}`,
        ...sentences.map((sentence) => `    ${sentence}`),
      ]),
    ]),
  ]
  return joined(paragraphs.map((lines) => lines.map(printable)))
}

function aligned(rows: string[][]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0))
  return rows.map((row) =>
    row.map((cell, column) => cell[column === 0 ? 'padEnd' : 'padStart'](widthOf(column))).join('  '),
  )
}

function toMarkdown(check: Check): string {
  const table = scoreRows(check)
    .toSpliced(1, 0, [':--', '--:', '--:', '--:'])
    .map((row) => `| ${row.join(' | ')} |`)
  return joined([
    ['## Slopeline check'],
    [`**${escapeMarkdown(headlineOf(check))}**`],
    ...check.warnings.map(({ message, hint }) => [`> **Warning:** ${escapeMarkdown(`${message} ${hint}`)}`]),
    check.changedPaths.length > 0 ? table : [],
    usualMergeSentences(check),
    ...sectionsOf(check).flatMap(({ heading, items }) => [[`### ${heading}`], bulletsOf(items)]),
    [escapeMarkdown(basisOf(check))],
  ])
}

function bulletsOf(items: Item[]): string[] {
  let room = LIST_CHARACTERS
  const shown = items
    .map(({ where, title, sentences, isMarkdown }) => {
      const text = sentences.join(' ')
      return `- ${where && `${inlineCode(where)} `}**${title}**: ${isMarkdown ? text : escapeMarkdown(text)}`
    })
    .filter((bullet) => (room -= bullet.length) >= 0)
  const rest = items.length - shown.length
  return rest > 0 ? [...shown, `- And ${formatCount(rest)} more, which \`slopeline check\` lists.`] : shown
}

const joined = (paragraphs: string[][]): string =>
  `${paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`

// Adding 0 turns a negative zero into 0.
const toJson = (value: object): string =>
  `${JSON.stringify(value, (_, each: unknown) => (typeof each === 'number' ? Number(each.toFixed(DECIMALS)) + 0 : each), 2)}\n`

const placeOf = (location: Location | null): object => ({
  path: location?.path ?? null,
  start_line: location?.startLine ?? null,
  end_line: location?.endLine ?? null,
})

function toRecord(check: Check): object {
  const { request, base, head, usualMerge } = check
  const { languages, include, exclude, allFiles } = request.settings
  const standing = (name: keyof Deltas): Standing | null => usualMerge?.standings?.[name] ?? null
  return {
    source: request.source.identity,
    base: base && { ref: base.ref, commit: base.tip, merge_base: base.mergeBase },
    head,
    worktree: request.worktree,
    config: check.configPath,
    settings: { languages, include, exclude, allFiles, thresholds: check.thresholds },
    filters: request.filters,
    engine: check.engine,
    summary: headlineOf(check),
    passed: check.failed.length === 0,
    fail_on: request.failOn,
    failed_on: check.failed,
    changed_files: check.changedPaths,
    scores: Object.fromEntries(
      scoresOf(check).map(({ name, before, after, change }) => [name, { before, after, change }]),
    ),
    triggers: check.triggers.map(({ kind, status, name, location, related, message, nextStep }) => ({
      kind,
      status,
      name,
      ...placeOf(location),
      related: related.map(placeOf),
      message,
      next_step: nextStep,
    })),
    advice: check.advice.map((hit) => ({
      rule: hit.rule,
      ...placeOf(hit),
      ...describeRule(hit.language, hit.rule),
    })),
    resolved_advice: check.resolvedAdvice,
    usual_merge: usualMerge && {
      commits: usualMerge.commits,
      delta_loc: standing('deltaLoc'),
      delta_flagged_lines: standing('deltaFlaggedLines'),
      delta_high_cc_mass: standing('deltaHighCcMass'),
    },
    warnings: check.warnings,
  }
}
