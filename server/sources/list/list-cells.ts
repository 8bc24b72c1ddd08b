/** Cuts a list into rows of cells, whether it is plain text, CSV or Markdown. */
import { parse } from 'csv-parse/sync'
import { existsSync } from 'node:fs'
import { maxBy } from '../../../core/model/collections.ts'
import { AppError, messageOf } from '../../../core/model/errors.ts'

const DELIMITERS = ['\t', ',', ';', '|']
const INVISIBLE = /[\u200b\uFEFF]/g
// A cell such as `#` or `#12` starts a numbered row, not a comment. `sep=;` is Excel's.
const COMMENT_LINE = /^\s*"?(#|\/\/)(?!\d*"?[,;\t])|^"?sep=."?\s*$/
const CODE_FENCE = /^\s*```\w*\s*$/
const COMMENT_AFTER_SOURCE = /^([^"#]*\/[^\s"#/]*)\s+(?:#|\/\/)\s.*/
const COMMENT_IN_CELL = /\s(#|\/\/).*/
const BULLET = /^([-*•]|\d+[.)])\s+(\[[ x]\]\s+)?/
const MARKDOWN_LINK = /\[[^[\]]*\]\(([^()\s]+)\)/g
const TABLE_RULE = /^:?-+:?$/

/** Comments and empty rows are gone. A path that exists is kept whole, whatever marks it holds. */
export function cellsOf(text: string): string[][] {
  const lines = text
    .replace(INVISIBLE, '')
    .split(/\r\n?|\n/)
    .flatMap(withoutComment)
  const linesWith = (delimiter: string): number => lines.filter((line) => line.includes(delimiter)).length
  return parseCsv(lines.join('\n'), maxBy(DELIMITERS, linesWith) ?? ',')
    .map((row) => row.map((cell) => withoutMarkup(cell.trim())))
    .filter((row) => row.some((cell) => cell !== '' && !TABLE_RULE.test(cell)))
}

/** A line that is a path comes back quoted, so that a comma in it cannot split it. */
function withoutComment(line: string): string[] {
  if (/\w/.test(line) && existsSync(line.trim())) return [`"${line.trim().replaceAll('"', '""')}"`]
  return COMMENT_LINE.test(line) || CODE_FENCE.test(line) ? [] : [line.replace(COMMENT_AFTER_SOURCE, '$1')]
}

function parseCsv(text: string, delimiter: string): string[][] {
  try {
    return parse(text, { delimiter, relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t' })
  } catch (cause) {
    throw new AppError('bad-input', `The list cannot be read as CSV: ${messageOf(cause)}.`, {
      hint: 'Close the quotation mark, or put one repository on each line.',
      cause,
    })
  }
}

const withoutMarkup = (cell: string): string =>
  existsSync(cell)
    ? cell
    : cell.replace(COMMENT_IN_CELL, '').replace(BULLET, '').replace(MARKDOWN_LINK, '$1').trim()
