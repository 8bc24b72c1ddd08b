/**
 * Finds the repositories in a list as people keep it: lines of them, or a column of a spreadsheet.
 * Apart from comments, whatever it does not return as an entry is spoken of in a note.
 */
import { existsSync } from 'node:fs'
import { maxBy, sumBy, unique } from '../../../core/model/collections.ts'
import type { Notice } from '../../../core/model/errors.ts'
import { listOfSome } from '../../../core/model/format.ts'
import { withoutCredentials } from '../git/source.ts'
import { cellsOf } from './list-cells.ts'
import { isPlainlySource, looksLikeSource, wordsOf } from './list-words.ts'

type Row = string[]

export interface SourceList {
  /** In order, as they were typed, each once. A mistyped one is among them, so that it is reported. */
  entries: string[]
  /** Each entry with the other cells of its row, by their headings. One that is listed twice is here twice. */
  rows: { entry: string; cells: Map<string, string> }[]
  /** What was taken for a header or a remark. */
  notes: Notice[]
}

interface Reading {
  entries: string[]
  remarks: string[]
}

// A heading is made of these words alone, as in `Git URL`, `repo_name` or `nameWithOwner`.
const REPOSITORY_WORDS = 'repo(s|sitory|sitories)?|git(hub|lab)?|clone'
const ADDRESS_WORDS = 'urls?|sources?|paths?|links?|remotes?|slug|full'
const WORD = `${REPOSITORY_WORDS}|${ADDRESS_WORDS}|names?|projects?|services?|owner|with|html|local`
const HEADING = new RegExp(`^(owner/)?((${WORD})[\\s_:-]?){1,4}$`, 'i')
const OWNER_HEADING = /^(owner|org|organi[sz]ation)$/i
const NAME_HEADING = /^(name|repo(sitory)?([\s_-]?name)?)$/i
const NEVER_THE_SOURCE = /^(group|ref|checkpoints|include|exclude)$/i
const MOST_QUOTED = 10

/** `alsoRead` gives those of a table's headings, in small letters, that the caller reads too. */
export function parseSourceList(
  text: string,
  alsoRead: (headings: string[]) => string[] = () => [],
): SourceList {
  const rows = cellsOf(text)
  const headerAt = headerPosition(rows)
  const [header = [], body] = [rows[headerAt], rows.slice(headerAt + 1)]
  const columns = filled(header).length > 1 ? sourceColumns(header, body) : []
  const readings =
    columns.length > 0
      ? body.map((row) => readTableRow(row, columns, header.length))
      : (readBareTable(body) ?? body.map((row) => readLine(row, rows.length === 1)))
  const keys =
    columns.length > 0 ? header.map((heading) => heading.toLowerCase().replace(/[\s-]+/g, '_')) : []
  const others = alsoRead(keys).map((key) => keys.indexOf(key))
  const headings = [...columns, ...others].map((column) => header[column] ?? '')
  return {
    entries: unique(readings.flatMap(({ entries }) => entries)),
    rows: readings.flatMap(({ entries }, position) => {
      const cells = new Map(others.map((column) => [keys[column] ?? '', body[position]?.[column] ?? '']))
      return entries.map((entry) => ({ entry, cells }))
    }),
    notes: [
      ...headerNote(rows.slice(0, headerAt + 1), headings),
      ...remarkNote(readings.flatMap(({ remarks }) => remarks)),
    ],
  }
}

const filled = (row: Row): Row => row.filter(Boolean)
const holdsSource = (cell: string): boolean => wordsOf(cell).some(looksLikeSource)
const isHeading = (cell: string): boolean => HEADING.test(cell) && !existsSync(`${cell}/.git`)

/** The header is among the rows above the first source. Only a table's may be made of unknown words. */
function headerPosition(rows: Row[]): number {
  const firstSource = rows.findIndex((row) => row.some((cell) => !isHeading(cell) && holdsSource(cell)))
  const above = firstSource === -1 ? rows : rows.slice(0, firstSource)
  const isTable = firstSource !== -1 && !filled(rows.slice(firstSource).flat()).every(holdsSource)
  const isWide = (row: Row): boolean => filled(row).length > 1
  const header =
    above.find((row) => isWide(row) && row.some(isHeading)) ??
    above.findLast((row) => isWide(row) && isTable) ??
    above.find((row) => row.some(isHeading))
  return header ? rows.indexOf(header) : -1
}

/** The column that holds most sources, where a fitting heading counts for much. Or else an owner's and a name's. */
function sourceColumns(header: Row, body: Row[]): number[] {
  const pair = [OWNER_HEADING, NAME_HEADING].map((heading) => header.findIndex((cell) => heading.test(cell)))
  if (!pair.includes(-1) && !body.flat().some(looksLikeSource)) return pair
  // The small start lets headings decide when no cell looks like a source.
  const scoreOf = (column: number): number =>
    Number(!NEVER_THE_SOURCE.test(header[column] ?? '')) *
    (0.01 + sumBy(body, (row) => Number(holdsSource(row[column] ?? '')))) *
    weightOf(header[column] ?? '')
  return [maxBy([...header.keys()], scoreOf) ?? 0]
}

function weightOf(heading: string): number {
  if (!HEADING.test(heading)) return 1
  if (new RegExp(REPOSITORY_WORDS, 'i').test(heading)) return 10
  return new RegExp(ADDRESS_WORDS, 'i').test(heading) ? 4 : 1
}

function readTableRow(row: Row, columns: number[], width: number): Reading {
  const cells = columns.map((column) => row[column] ?? '')
  // Someone may have added a bare source below the table, or a second one after a row.
  if (row.length === 1) return readLine(row, false)
  if (cells.includes('')) return { entries: [], remarks: [filled(row).join(', ')] }
  return readLine([cells.join('/'), ...row.slice(width).filter(holdsSource)], false)
}

/** A table with no header, as `gh repo list` prints: one column of sources, and at least two that hold only text. */
function readBareTable(rows: Row[]): Reading[] | undefined {
  const [first = []] = rows
  if (rows.length < 2 || rows.some((row) => row.length !== first.length)) return undefined
  const counts = first.map((_, column) => rows.filter((row) => isPlainlySource(row[column] ?? '')).length)
  const column = counts.indexOf(rows.length)
  if (column === -1 || first.length < 3 || sumBy(counts, Number) > rows.length) return undefined
  return rows.map((row) => ({
    entries: row.slice(column, column + 1),
    remarks: filled([filled(row.toSpliced(column, 1)).join(' ')]),
  }))
}

/** Among sources, any other word is a mistyped source. Where the other words prevail, they are a remark. */
function readLine(row: Row, isWholeList: boolean): Reading {
  const words = filled(row).flatMap(wordsOf)
  const sources = words.filter(isPlainlySource)
  const others = words.filter((word) => !isPlainlySource(word))
  const isRemark = sources.length > 0 && others.length >= sources.length + Number(isWholeList)
  return isRemark ? { entries: sources, remarks: [others.join(' ')] } : { entries: words, remarks: [] }
}

const quoted = (texts: string[]): string =>
  listOfSome(
    texts.slice(0, MOST_QUOTED).map((text) => `"${text.split(' ').map(withoutCredentials).join(' ')}"`),
    texts.length,
  )

function headerNote(rows: Row[], headings: string[]): Notice[] {
  if (rows.length === 0) return []
  const header = quoted(rows.map((row) => filled(row).join(', ')))
  const read = headings.length > 0 ? `, and read only what stands under ${quoted(headings)}` : ''
  return [
    {
      message: `Took ${header} for the list's header${read}.`,
      hint: 'If that is wrong, give one URL or full path on each line, with no header.',
    },
  ]
}

function remarkNote(remarks: string[]): Notice[] {
  if (remarks.length === 0) return []
  return [
    {
      message: `Passed over text in the list that names no repository: ${quoted(remarks)}.`,
      hint: 'If one was meant, give its URL or full path on a line of its own.',
    },
  ]
}
