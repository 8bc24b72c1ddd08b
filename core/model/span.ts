export interface Span {
  startLine: number
  endLine: number
}

export const lineCountOf = ({ startLine, endLine }: Span): number => endLine - startLine + 1

/** Consecutive code lines. */
export type Run = [startLine: number, endLine: number]

export function runsOf(lines: Set<number>): Run[] {
  const runs: Run[] = []
  for (const line of Int32Array.from(lines).sort()) {
    const run = runs.at(-1)
    if (run?.[1] === line - 1) run[1] = line
    else runs.push([line, line])
  }
  return runs
}

export const linesIn = (runs: Run[]): number[] =>
  runs.flatMap(([startLine, endLine]) =>
    Array.from({ length: endLine - startLine + 1 }, (_, at) => startLine + at),
  )

/** 1 for each code line, by its number. */
export function codeLineMarks(codeRuns: Run[]): Uint8Array {
  const isCode = new Uint8Array((codeRuns.at(-1)?.[1] ?? 0) + 1)
  for (const [startLine, endLine] of codeRuns) isCode.fill(1, startLine, endLine + 1)
  return isCode
}

/** Counts the code lines within any of the spans, each once. */
export function countCovered(codeRuns: Run[], spans: Span[]): number {
  if (spans.length === 0) return 0
  const isCode = codeLineMarks(codeRuns)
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

export const overlaps = (a: Span, b: Span): boolean => a.startLine <= b.endLine && b.startLine <= a.endLine

export const holdsSpan = (outer: Span, inner: Span): boolean =>
  outer.startLine <= inner.startLine && inner.endLine <= outer.endLine

/** Some lines of a file. */
export type Location = Span & { path: string }
