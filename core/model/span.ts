export interface Span {
  startLine: number
  endLine: number
}

export const lineCountOf = ({ startLine, endLine }: Span): number => endLine - startLine + 1

/** Counts the code lines within any of the spans, each once. */
export function countCovered(codeLines: Pick<Set<number>, 'has'>, spans: Span[]): number {
  let count = 0
  let line = 0
  for (const { startLine, endLine } of spans.toSorted((a, b) => a.startLine - b.startLine)) {
    for (line = Math.max(line, startLine); line <= endLine; line++) if (codeLines.has(line)) count++
  }
  return count
}
