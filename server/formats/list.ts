/** A list is the same rows under the same names, whether it leaves as CSV, JSON or a table. */
import { groupBy } from '../../core/model/collections.ts'

export type Value = string | number | boolean | null

export interface Column {
  name: string
  /** A `decimal` has six places, and a `probability` all of its own. A `commit` is shortened in a terminal, and a `time` cut to its date. */
  kind: 'text' | 'commit' | 'time' | 'whole' | 'decimal' | 'probability' | 'flag'
  /** Left out of terminal tables, which must fit a screen. */
  isMinor: boolean
}

export interface List {
  columns: Column[]
  rows: Value[][]
}

export type ColumnSpec<Item> = [
  name: string,
  kind: Column['kind'],
  valueOf: (item: Item) => Value,
  importance?: 'minor',
]

export const DECIMALS = 6

export const tabulate = <Item>(items: Item[], specs: ColumnSpec<Item>[]): List => ({
  columns: specs.map(([name, kind, , importance]) => ({ name, kind, isMinor: importance === 'minor' })),
  rows: items.map((item) => specs.map(([, kind, valueOf]) => rounded(valueOf(item), kind))),
})

/** Puts a column with one value before the others. */
export const withLeadingColumn = (name: string, value: string, { columns, rows }: List): List => ({
  columns: [{ name, kind: 'text', isMinor: true }, ...columns],
  rows: rows.map((row) => [value, ...row]),
})

export const recordsOf = ({ columns, rows }: List): Record<string, Value>[] =>
  rows.map((row) => Object.fromEntries(columns.map(({ name }, position) => [name, row[position] ?? null])))

// Adding 0 turns a negative zero into 0.
export const toDecimals = (value: number): number => Number(value.toFixed(DECIMALS)) + 0

const rounded = (value: Value, kind: Column['kind']): Value =>
  kind === 'decimal' && typeof value === 'number' ? toDecimals(value) : value

/** `highCcMass` and `high-CC mass` are both `high_cc_mass`. */
export const columnName = (name: string): string =>
  name.replace(/(?<=[a-z])(?=[A-Z])|\W+/g, '_').toLowerCase()

/** Released columns keep their places, so those that a newer metric brings come last. */
export const withNewColumns = <Item>(
  released: ColumnSpec<Item>[],
  all: ColumnSpec<Item>[],
): ColumnSpec<Item>[] =>
  Array.from(groupBy([...released, ...all], ([name]) => name).values(), ([first]) => first)

/** A column for each of some counts, named after it. */
export const countColumns = <Key extends string>(
  keys: Key[],
  importance?: 'minor',
): ColumnSpec<Record<Key, number>>[] =>
  keys.map((key) => [columnName(key), 'whole', (counts) => counts[key], importance])
