import { printable } from '../../core/model/printable.ts'
import type { List } from './list.ts'
import { display, isFigure } from './terminal.ts'

const COMMANDS: Partial<Record<string, string>> = {
  '\\': String.raw`\textbackslash{}`,
  '~': String.raw`\textasciitilde{}`,
  '^': String.raw`\textasciicircum{}`,
  '<': '$<$',
  '>': '$>$',
  '|': '$|$',
  '−': '$-$',
  '–': '--',
  '’': "'",
  // After a row's end, these two would be read as options of the line break.
  '[': '{[}',
  '*': '{*}',
}

export const escapeLatex = (text: string): string =>
  printable(text).replace(/[\\~^<>|−–’[*#$%&_{}]/g, (mark) => COMMANDS[mark] ?? `\\${mark}`)

/** The same columns as a terminal shows. It needs no package. */
export function toLatexTable(caption: string, { columns, rows }: List): string {
  const shown = columns.flatMap((column, position) => (column.isMinor ? [] : { ...column, position }))
  const rowOf = (cells: string[]): string => `    ${cells.map(escapeLatex).join(' & ')} \\\\`
  const rule = String.raw`    \hline`
  return [
    String.raw`\begin{table}`,
    String.raw`  \centering`,
    String.raw`  \caption{${escapeLatex(caption)}}`,
    String.raw`  \begin{tabular}{${shown.map((column) => (isFigure(column) ? 'r' : 'l')).join('')}}`,
    rule,
    rowOf(shown.map(({ name }) => name.replaceAll('_', ' '))),
    rule,
    ...rows.map((row) => rowOf(shown.map(({ kind, position }) => display(row[position] ?? null, kind)))),
    rule,
    String.raw`  \end{tabular}`,
    String.raw`\end{table}`,
    '',
  ].join('\n')
}
