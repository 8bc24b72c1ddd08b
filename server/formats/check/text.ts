/** A check for people to read: in a terminal, or as a pull-request comment. */
import { formatCount } from '../../../core/model/format.ts'
import { printable } from '../../../core/model/printable.ts'
import { escapeMarkdown, inlineCode } from '../../../core/text/markdown.ts'
import type { Check } from '../../app/check/check.ts'
import { basisOf, headlineOf, scoreRows, sectionsOf, usualCommitSentences, type Item } from './words.ts'

/** GitHub refuses a comment of more than 65,536 characters, and there are five lists. */
const LIST_CHARACTERS = 10_000

export function toTerminal(check: Check): string {
  const paragraphs = [
    [headlineOf(check), basisOf(check)],
    check.changedPaths.length > 0 ? aligned(scoreRows(check)) : [],
    usualCommitSentences(check),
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

export function toMarkdown(check: Check): string {
  const table = scoreRows(check)
    .toSpliced(1, 0, [':--', '--:', '--:', '--:'])
    .map((row) => `| ${row.join(' | ')} |`)
  return joined([
    ['## Slopeline check'],
    [`**${escapeMarkdown(headlineOf(check))}**`],
    ...check.warnings.map(({ message, hint }) => [`> **Warning:** ${escapeMarkdown(`${message} ${hint}`)}`]),
    check.changedPaths.length > 0 ? table : [],
    usualCommitSentences(check),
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
    .filter((bullet) => {
      room -= bullet.length
      return room >= 0
    })
  const rest = items.length - shown.length
  return rest > 0 ? [...shown, `- And ${formatCount(rest)} more, which \`slopeline check\` lists.`] : shown
}

const joined = (paragraphs: string[][]): string =>
  `${paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`
