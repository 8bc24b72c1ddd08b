/** The ruler of SlopCodeBench v1 (arXiv 2603.24755). It changes only to agree better with that paper's scorer. */
import type { Facts } from '../facts/measure/facts.ts'
import { sumBy } from '../model/collections.ts'
import { isHighComplexity, massOf, type Counts } from '../model/counts.ts'
import { countCovered, type Span } from '../model/span.ts'
import type { Ruler } from './ruler.ts'

const NAMES = { human: 'Human', agent: 'Agent' }

export const paper: Ruler = {
  id: 'paper',
  // Its counts depend on one file alone, so they were taken with `countByPaper` and stored beside the facts.
  count: (contents) => contents,
  reference: {
    names: NAMES,
    shortNames: NAMES,
    // The paper's, from 48 human Python repositories and 990 agent checkpoints.
    bands: {
      verbosity: {
        human: { low: 0.09, mean: 0.15, high: 0.21 },
        agent: { low: 0.23, mean: 0.33, high: 0.43 },
      },
      erosion: { human: { low: 0.14, mean: 0.31, high: 0.48 }, agent: { low: 0.48, mean: 0.68, high: 0.88 } },
    },
    roseIn: { erosion: { human: 0.55, agent: 0.79 } },
    // Medians. The growth of verbosity is the paper's; the rest is measured, as docs/method.md describes.
    growth: { verbosity: { human: 0.25, agent: 0.43 }, loc: { human: 39.68, agent: 3.0 } },
    slopes: {
      verbosity: { human: -0.003, agent: 0.076 },
      erosion: { human: 0.022, agent: 0.137 },
      loc: { human: 1.771, agent: 1.35 },
    },
    caveat:
      'The reference slopes and size growth are rough Python medians: 15 human histories, each years long, and benchmark agent runs, each a few checkpoints from an empty folder.',
  },
}

export function countByPaper({ functions, hits, clones, codeRuns }: Facts, lines: number): Counts {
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
