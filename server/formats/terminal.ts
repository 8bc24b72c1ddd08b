import stringWidth from 'string-width'
import { formatCount, formatRatio, shortCommit } from '../../core/model/format.ts'
import { printable } from '../../core/model/printable.ts'
import { escapeMarkdown } from '../../core/text/markdown.ts'
import { formatP } from '../../core/text/study.ts'
import type { Column, List, Value } from './list.ts'

export function toTable({ columns, rows }: List): string {
  const shown = columns.flatMap((column, position) => {
    if (
      column.isMinor ||
      (isOfOneKindOfHistory(column) && rows.length > 0 && rows.every((row) => row[position] === null))
    )
      return []
    const cells = [column.name, ...rows.map((row) => display(row[position] ?? null, column.kind))]
    return [padded(cells, isFigure(column))]
  })
  const lines = Array.from({ length: rows.length + 1 }, (_, line) =>
    shown
      .map((cells) => cells[line])
      .join('  ')
      .trimEnd(),
  )
  return `${lines.join('\n')}\n${rows.length === 0 ? '(none)\n' : ''}`
}

/** Commits have no `revision`, and checkpoints have nothing else of these. */
const isOfOneKindOfHistory = ({ name }: Column): boolean =>
  ['revision', 'commit', 'committed_at'].includes(name)

function padded(cells: string[], alignRight: boolean): string[] {
  const width = cells.reduce((widest, cell) => Math.max(widest, stringWidth(cell)), 0)
  return cells.map((cell) => {
    const padding = ' '.repeat(width - stringWidth(cell))
    return alignRight ? padding + cell : cell + padding
  })
}

export const isFigure = ({ kind }: Column): boolean => ['whole', 'decimal', 'probability'].includes(kind)

const NUMBERS: Partial<Record<Column['kind'], (value: number) => string>> = {
  decimal: (value) => formatRatio(value, 3),
  probability: formatP,
}

export function display(value: Value, kind: Column['kind']): string {
  if (value === null) return '–'
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (typeof value === 'number') return (NUMBERS[kind] ?? formatCount)(value)
  if (kind === 'time') return value.slice(0, 10)
  return kind === 'commit' ? shortCommit(value) : printable(value)
}

/** The same columns as a terminal shows. */
export function toMarkdownTable({ columns, rows }: List): string {
  const rowOf = (cells: string[]): string =>
    `| ${cells.filter((_, position) => !columns[position]?.isMinor).join(' | ')} |\n`
  return [
    columns.map(({ name }) => escapeMarkdown(name)),
    columns.map((column) => (isFigure(column) ? '--:' : ':--')),
    ...rows.map((row) =>
      columns.map(({ kind }, position) => escapeMarkdown(display(row[position] ?? null, kind))),
    ),
  ]
    .map(rowOf)
    .join('')
}
