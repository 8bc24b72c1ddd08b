import type { Facts } from '../facts/measure/facts.ts'
import { sumBy } from '../model/collections.ts'
import { isHighComplexity, massOf, type Counts } from '../model/counts.ts'
import { countCovered, type Span } from '../model/span.ts'

/** The formulas that both rulers share. Each gives them its own reading of a file. */
export function countFacts({ functions, hits, clones, codeRuns }: Facts, lines: number): Counts {
  const covered = (spans: Span[]): number => countCovered(codeRuns, spans)
  const cloneLines = covered(clones)
  const cloneOrAdviceLines = covered([...clones, ...hits.filter(({ advice }) => advice)])
  const flaggedLines = covered([...clones, ...hits])
  const highComplexity = functions.filter(isHighComplexity)
  return {
    lines,
    codeLines: sumBy(codeRuns, ([startLine, endLine]) => endLine - startLine + 1),
    flaggedLines,
    cloneLines,
    ruleLines: covered(hits),
    adviceLines: cloneOrAdviceLines - cloneLines,
    countedOnlyLines: flaggedLines - cloneOrAdviceLines,
    functions: functions.length,
    highCcFunctions: highComplexity.length,
    maxCc: functions.reduce((most, { cc }) => Math.max(most, cc), 0),
    totalMass: sumBy(functions, massOf),
    highCcMass: sumBy(highComplexity, massOf),
  }
}
