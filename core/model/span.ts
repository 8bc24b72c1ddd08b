export interface Span {
  startLine: number
  endLine: number
}

export const lineCountOf = ({ startLine, endLine }: Span): number => endLine - startLine + 1

/** Consecutive code lines. */
export type Run = [startLine: number, endLine: number]

/** Counts the code lines within any of the spans, each once. */
export function countCovered(codeRuns: Run[], spans: Span[]): number {
  const isCode = new Uint8Array((codeRuns.at(-1)?.[1] ?? 0) + 1)
  for (const [startLine, endLine] of codeRuns) isCode.fill(1, startLine, endLine + 1)
  let count = 0
  let line = 0
  for (const { startLine, endLine } of spans.toSorted((a, b) => a.startLine - b.startLine)) {
    for (line = Math.max(line, startLine); line <= endLine; line++) count += isCode[line] ?? 0
  }
  return count
}

/** For each line, the position of the innermost span that holds it, or -1. Inner spans must come after outer ones. */
export function innermostByLine(spans: Span[], leastLines = 1): Int32Array {
  const positions = new Int32Array(spans.reduce((last, { endLine }) => Math.max(last, endLine + 1), 0)).fill(
    -1,
  )
  for (const [position, span] of spans.entries())
    if (lineCountOf(span) >= leastLines) positions.fill(position, span.startLine, span.endLine + 1)
  return positions
}
