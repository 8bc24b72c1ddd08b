/** A check for people to read: in a terminal, or as a pull-request comment. */
import { formatCount } from '../../../core/model/format.ts'
import { printable } from '../../../core/model/printable.ts'
import { whereOf } from '../../../core/text/judgement.ts'
import { escapeMarkdown, inlineCode } from '../../../core/text/markdown.ts'
import type { Check } from '../../app/check/check.ts'
import { linesOf, sectionsOf, type Item } from './items.ts'
import { basisOf, gainsOf, headlineOf, scoreRows, usualCommitSentences } from './words.ts'

/** GitHub refuses a comment of more than 65,536 characters, and there are seven lists. */
const LIST_CHARACTERS = 7500

export function toTerminal(check: Check): string {
  const paragraphs = [
    [headlineOf(check), ...gainsOf(check)],
    ...sectionsOf(check).map(({ heading, items }) => [heading, ...items.flatMap(linesOf)]),
    check.addedCode.codeLines > 0 ? aligned(scoreRows(check)) : [],
    usualCommitSentences(check),
    [basisOf(check)],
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
    .toSpliced(1, 0, [':--', '--:', '--:'])
    .map((row) => `| ${row.join(' | ')} |`)
  return joined([
    ['## Slopeline check'],
    [`**${escapeMarkdown(headlineOf(check))}**`],
    ...gainsOf(check).map((gain) => [escapeMarkdown(gain)]),
    ...check.warnings.map(({ message, hint }) => [`> **Warning:** ${escapeMarkdown(`${message} ${hint}`)}`]),
    ...sectionsOf(check).flatMap(({ heading, items }) => [[`### ${heading}`], bulletsOf(items)]),
    check.addedCode.codeLines > 0 ? table : [],
    usualCommitSentences(check),
    [escapeMarkdown(basisOf(check))],
  ])
}

function bulletsOf(items: Item[]): string[] {
  let room = LIST_CHARACTERS
  const shown = items
    .map(({ location, title, sentences, id, fails, alsoKinds = [], isMarkdown, twin }) => {
      const also = twin ? ` Also at ${inlineCode(whereOf(twin))}.` : ''
      const text = sentences.join(' ')
      return `- ${location ? `${inlineCode(whereOf(location))} ` : ''}**${escapeMarkdown([title, ...alsoKinds].join(', '))}**${fails ? ' (fails)' : ''}: ${isMarkdown ? text : escapeMarkdown(text)}${also}${id ? ` (id \`${id}\`)` : ''}`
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
