import { stringify } from 'csv-stringify/sync'
import { DECIMALS, type Column, type List, type Value } from './list.ts'

const FORMULA = /^\s*[=+\-@]|^[\t\r]/

/** RFC 4180. Excel needs the byte-order mark to read UTF-8; R would take it for part of the first name. */
export const toCsv = ({ columns, rows }: List, withBom: boolean): string =>
  stringify(
    [
      columns.map(({ name }) => name),
      ...rows.map((row) => columns.map(({ kind }, position) => cell(row[position] ?? null, kind))),
    ],
    { record_delimiter: 'windows', quoted_match: /[\r\n]/, bom: withBom },
  )

function cell(value: Value, kind: Column['kind']): string {
  if (value === null) return ''
  if (typeof value === 'number' && kind === 'decimal') return value.toFixed(DECIMALS)
  if (typeof value !== 'string') return String(value)
  // A spreadsheet would run text that looks like a formula, and readers cut a cell off at a NUL.
  return (FORMULA.test(value) ? `'${value}` : value).replaceAll('\0', '\uFFFD')
}
