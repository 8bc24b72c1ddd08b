/** Cuts a list into rows of bare cells, whether it is plain text, CSV or Markdown. */
import { parse } from 'csv-parse/sync'
import { existsSync } from 'node:fs'
import { maxBy } from '../../../core/model/collections.ts'
import { AppError, messageOf } from '../../../core/model/errors.ts'

const DELIMITERS = ['\t', ',', ';', '|']
const INVISIBLE = /[\u200b\uFEFF]/g
// A `#` that stands alone in its cell heads a column of numbers. `sep=;` is Excel's.
const COMMENT_LINE = /^\s*"?(#|\/\/)(?![,;\t])|^"?sep=."?\s*$/
const TRAILING_COMMENT = /\s(#|\/\/).*/
const BULLET = /^([-*•]|\d+[.)])\s+(\[[ x]\]\s+)?/
const MARKDOWN_LINK = /^\[[^\]]*\]\(([^)\s]+)\).*/
const QUOTED = /^(["'`<])(.*)(?:\1|>)$/
const TABLE_RULE = /^:?-+:?$/

/** Comments and empty rows are gone. A path that exists is kept whole, whatever marks it holds. */
export function cellsOf(text: string): string[][] {
  const lines = text
    .replace(INVISIBLE, '')
    .split(/\r\n?|\n/)
    .filter((line) => !COMMENT_LINE.test(line))
  const delimiter = delimiterOf(lines)
  return (delimiter ? splitRows(lines, delimiter) : lines.map((line) => [line]))
    .map((row) => row.map((cell) => bare(cell.trim())))
    .filter((row) => row.some((cell) => cell !== '' && !TABLE_RULE.test(cell)))
}

/** The one that stands in most lines, if any does. */
function delimiterOf(lines: string[]): string | undefined {
  const texts = lines.map((line) => line.trim()).filter((line) => !existsSync(line))
  const linesWith = (delimiter: string): number => texts.filter((line) => line.includes(delimiter)).length
  return maxBy(
    DELIMITERS.filter((delimiter) => linesWith(delimiter) > 0),
    linesWith,
  )
}

function splitRows(lines: string[], delimiter: string): string[][] {
  const text = lines.map((line) => csvLine(line, delimiter)).join('\n')
  try {
    return parse(text, { delimiter, relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t' })
  } catch (cause) {
    throw new AppError('bad-input', `The list cannot be read as CSV: ${messageOf(cause)}.`, {
      hint: 'Close the quotation mark, or put one repository on each line.',
      cause,
    })
  }
}

/** A line is one cell when it is a path, or a single word with a comment after it. */
function csvLine(line: string, delimiter: string): string {
  const [, word = ''] = /^\s*(\S+)\s+(?:#|\/\/)\s/.exec(line) ?? []
  const isOneCell = existsSync(line.trim()) || (word.includes('/') && !word.includes(delimiter))
  return isOneCell ? `"${line.trim().replaceAll('"', '""')}"` : line
}

function bare(cell: string): string {
  if (existsSync(cell)) return cell
  return cell
    .replace(TRAILING_COMMENT, '')
    .trim()
    .replace(BULLET, '')
    .replace(MARKDOWN_LINK, '$1')
    .replace(QUOTED, '$2')
    .trim()
}
