/** Finds the repositories in a list as people keep it: one a line, or a column of a spreadsheet. */
import { existsSync } from 'node:fs'
import { maxBy, sumBy, unique } from '../../../core/model/collections.ts'
import { cellsOf } from './list-cells.ts'

type Row = string[]

const URL_FORM = /^([a-z][a-z+]+:\/\/|[\w.-]+@[\w.-]+:|[\w-]+(\.[\w-]+)+[/:])\S+$/i
const PATH_FORM = /^([/\\]|~[/\\]|\.\.?[/\\]|[a-z]:[/\\])/i
const OWNER_AND_NAME = /^(?!n\/a$|[\d/]+$)\w[\w-]*\/[\w.-]+\/?$/i

// A heading is made of these words alone, as in `Git URL`, `repo_name` or `nameWithOwner`.
const REPOSITORY_WORDS = 'repo(s|sitory|sitories)?|git(hub|lab)?|clone'
const ADDRESS_WORDS = 'urls?|sources?|paths?|links?|remotes?|slug|full'
const OTHER_WORDS = 'names?|projects?|services?|owner|with|html|local'
const HEADING = new RegExp(`^((${REPOSITORY_WORDS}|${ADDRESS_WORDS}|${OTHER_WORDS})[\\s_/:-]?){1,4}$`, 'i')
const REPOSITORY_HEADING = new RegExp(REPOSITORY_WORDS, 'i')
const ADDRESS_HEADING = new RegExp(ADDRESS_WORDS, 'i')
const OWNER_HEADING = /^(owner|org|organi[sz]ation)$/i
const NAME_HEADING = /^(name|repo(sitory)?([\s_-]?name)?)$/i

/** The sources in order, as they were typed, each once. */
export function parseSourceList(text: string): string[] {
  const rows = cellsOf(text)
  const headerAt = headerPosition(rows)
  const cells = rows.flat().filter(Boolean)
  const holdsOnlySources = headerAt === -1 && cells.every(looksLikeSource)
  const chosen = holdsOnlySources ? cells : sourceCells(rows[headerAt] ?? [], rows.slice(headerAt + 1))
  return unique(chosen.filter(Boolean).flatMap(splitAtSpaces))
}

/** How surely a cell names a repository, from 0 to 3. */
function likeness(cell: string): number {
  if (URL_FORM.test(cell) || PATH_FORM.test(cell)) return 3
  return OWNER_AND_NAME.test(cell) || (cell !== '' && existsSync(`${cell}/`)) ? 2 : 0
}

const looksLikeSource = (cell: string): boolean => likeness(cell) > 0

/** `a/b c/d` is two sources, and `a/b the API` is one with a remark. A path may hold spaces. */
function splitAtSpaces(cell: string): string[] {
  const words = cell.split(/\s+/)
  if (existsSync(cell) || !looksLikeSource(words[0] ?? '')) return [cell]
  if (PATH_FORM.test(cell)) return words.every((word) => likeness(word) === 3) ? words : [cell]
  return words.every(looksLikeSource) ? words : words.slice(0, 1)
}

/**
 * The header is among the rows above the first source, or else this is -1. In a plain list it must be made
 * of known words, so that a mistyped first entry is reported and not dropped.
 */
function headerPosition(rows: Row[]): number {
  const isHeading = (cell: string): boolean => HEADING.test(cell)
  const firstSource = rows.findIndex((row) =>
    row.some((cell) => !isHeading(cell) && splitAtSpaces(cell).some(looksLikeSource)),
  )
  if (firstSource === -1) return rows.findIndex((row) => row.some(isHeading))
  const above = rows.slice(0, firstSource)
  const known = above.findIndex((row) => row.some(isHeading))
  return known === -1 ? above.findLastIndex((row) => row.length > 1) : known
}

function sourceCells(header: Row, rows: Row[]): string[] {
  const owner = header.findIndex((cell) => OWNER_HEADING.test(cell))
  const name = header.findIndex((cell) => NAME_HEADING.test(cell))
  if (owner !== -1 && name !== -1 && !rows.flat().some(looksLikeSource))
    return rows.filter((row) => row[name]).map((row) => `${row[owner]}/${row[name]}`)
  const column = sourceColumn(header, rows)
  // A row that is only a source, as when someone adds one to the end of a table, still counts.
  return rows.map((row) => row[column] ?? row.find(looksLikeSource) ?? '')
}

/** The column that holds most sources, where a fitting heading counts for much. */
function sourceColumn(header: Row, rows: Row[]): number {
  const columns = (maxBy(rows, (row) => row.length) ?? []).map((_, column) => column)
  // The small start lets headings decide when no cell looks like a source.
  const scoreOf = (column: number): number =>
    (0.01 + sumBy(rows, (row) => likeness(row[column] ?? ''))) * headingWeight(header[column] ?? '')
  return maxBy(columns, scoreOf) ?? 0
}

function headingWeight(heading: string): number {
  if (!HEADING.test(heading)) return 1
  if (REPOSITORY_HEADING.test(heading)) return 10
  return ADDRESS_HEADING.test(heading) ? 4 : 1
}
