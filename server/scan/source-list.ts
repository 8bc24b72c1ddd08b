/** Reads a list of repositories as people keep them: one a line, or a column of a spreadsheet. */
import { parse } from 'csv-parse/sync'
import { maxBy, sumBy, unique } from '../../core/collections.ts'
import { AppError, messageOf } from '../../core/errors.ts'
import { statOf } from '../git/disk.ts'

const DELIMITERS = ['\t', ',', ';', '|']
const COMMENT = /^\s*"?(#|\/\/)(?![,;\t])|^sep=.$/
const TRAILING_COMMENT = /\s+(#|\/\/)(\s.*|\w.*)?$/
const BULLET = /^([-*•]|\d+[.)])\s+/
const MARKDOWN_LINK = /^\[[^\]]*\]\(([^)\s]+)\).*/
const TABLE_RULE = /^:?-+:?$/
const URL_FORM = /^([a-z][a-z+]+:\/\/|[\w.-]+@[\w.-]+:|[\w-]+(\.[\w-]+)+[/:])\S+$/i
const PATH_FORM = /^([/\\]|~[/\\]|\.\.?[/\\]|[a-z]:[/\\])/i
const OWNER_AND_NAME = /^(?!n\/a$|[\d/]+$)\w[\w-]*\/[\w.-]+\/?$/i
const SOURCE_HEADER =
  /^(git(hub)?[\s_-]?|clone[\s_-]?|html[\s_-]?|local[\s_-]?)?(repo(s|sitory|sitories)?|urls?|sources?|paths?|links?|remotes?|git(hub)?|full[\s_-]?name|name[\s_-]?with[\s_-]?owner|owner\/(name|repo)|slug)([\s_-]?(url|path|link|name))?:?$/i
const OTHER_HEADER = /^(names?|projects?|services?):?$/i
const OWNER_HEADER = /^(owner|org|organi[sz]ation)$/i

/** The sources in order, as they were typed, each once. */
export function parseSourceList(text: string): string[] {
  const lines = text
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|\n/)
    .filter((line) => !COMMENT.test(line))
  const rows = rowsOf(lines)
    .map((row) => row.map(tidy))
    .filter((row) => row.some((cell) => cell !== '' && !TABLE_RULE.test(cell)))
  const [onlyRow = []] = rows
  if (rows.length === 1 && onlyRow.every(looksLikeSource)) return unique(onlyRow.flatMap(splitAtSpaces))
  const headerAt = headerPosition(rows)
  const header = rows[headerAt] ?? []
  const body = joinOwners(header, rows.slice(headerAt + 1))
  const column = sourceColumn(header, body)
  // A row that is only a source, as when someone adds one to the end of a table, still counts.
  const cells = body.map((row) => row[column] ?? row.find(looksLikeSource) ?? '')
  return unique(cells.filter(Boolean).flatMap(splitAtSpaces))
}

function rowsOf(lines: string[]): string[][] {
  const splittable = lines
    .filter((line) => !statOf(line.trim()))
    .map((line) => line.replace(TRAILING_COMMENT, ''))
  const linesWith = (delimiter: string): number =>
    splittable.filter((line) => line.trim().includes(delimiter)).length
  const delimiter = maxBy(DELIMITERS, linesWith) ?? ','
  if (linesWith(delimiter) === 0) return lines.map((line) => [line])
  try {
    const quoted = lines.map((line) =>
      statOf(line.trim()) ? `"${line.trim().replaceAll('"', '""')}"` : line,
    )
    return parse(quoted.join('\n'), {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== '\t',
    })
  } catch (cause) {
    throw new AppError('bad-input', `The list cannot be read as CSV: ${messageOf(cause)}.`, {
      hint: 'Close the quotation mark, or put one repository on each line.',
      cause,
    })
  }
}

function tidy(cell: string): string {
  const text = cell.replace(/[\u200b\uFEFF]/g, '').trim()
  if (statOf(text)) return text
  return text
    .replace(TRAILING_COMMENT, '')
    .replace(BULLET, '')
    .replace(MARKDOWN_LINK, '$1')
    .replace(/^(["'`])(.*)\1$/, '$2')
    .trim()
}

const weightOf = (cell: string): number => {
  if (URL_FORM.test(cell) || PATH_FORM.test(cell)) return 3
  return OWNER_AND_NAME.test(cell) || (cell !== '' && statOf(cell)?.isDirectory()) ? 2 : 0
}

const looksLikeSource = (cell: string): boolean => weightOf(cell) > 0

/** `a/b c/d` is two sources, and `a/b the API` is one with a remark. A path may hold spaces. */
function splitAtSpaces(cell: string): string[] {
  const words = cell.split(/\s+/)
  if (statOf(cell) || !looksLikeSource(words[0] ?? '')) return [cell]
  if (words.every(looksLikeSource)) return words
  return PATH_FORM.test(cell) ? [cell] : words.slice(0, 1)
}

/**
 * The header is among the rows above the first source. In a plain list it must be a known word,
 * so that a mistyped first entry is reported and not dropped.
 */
function headerPosition(rows: string[][]): number {
  const isKnown = (cell: string): boolean => SOURCE_HEADER.test(cell) || OTHER_HEADER.test(cell)
  const firstSource = rows.findIndex((row) =>
    row.some((cell) => !isKnown(cell) && splitAtSpaces(cell).some(looksLikeSource)),
  )
  const above = firstSource === -1 ? rows : rows.slice(0, firstSource)
  const known = above.findIndex((row) => row.some(isKnown))
  return known === -1 && firstSource !== -1 ? above.findLastIndex((row) => row.length > 1) : known
}

/** Where the owner has a column of its own, it is put before the bare name in the other. */
function joinOwners(header: string[], rows: string[][]): string[][] {
  const owner = header.findIndex((cell) => OWNER_HEADER.test(cell))
  const name = header.findIndex((cell) => /^(name|repo(sitory)?([\s_-]?name)?)$/i.test(cell))
  if (owner === -1 || name === -1 || rows.some((row) => row.some(looksLikeSource))) return rows
  return rows.map((row) =>
    row.map((cell, column) => (column === name && cell ? `${row[owner]}/${cell}` : cell)),
  )
}

/** A column that is headed as one of repositories and holds some; else the one that holds most. */
function sourceColumn(header: string[], rows: string[][]): number {
  const columns = (maxBy(rows, (row) => row.length) ?? []).map((_, column) => {
    const weight = sumBy(rows, (row) => weightOf(row[column] ?? ''))
    const heading = header[column] ?? ''
    const rank = Number(SOURCE_HEADER.test(heading)) * (/repo|git|clone/i.test(heading) ? 10 : 3) + 1
    return { column, score: (weight + 0.01) * rank }
  })
  return maxBy(columns, ({ score }) => score)?.column ?? 0
}
