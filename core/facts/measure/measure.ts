import { sumBy } from '../../model/collections.ts'
import { isHighComplexity, massOf, type Counts } from '../../model/counts.ts'
import { countCovered, type Span } from '../../model/span.ts'
import type { Language } from '../languages/language.ts'
import type { SyntaxTree } from '../syntax/node.ts'
import { findParallelBranches, type ParallelBranches } from './branches.ts'
import { findClones, shapedBlocks, type Clone } from './clones.ts'
import { measureFunctions, type FunctionMeasure } from './functions.ts'
import { findRuleHits, type RuleHit } from './hits.ts'
import { traitsIn } from './node-traits.ts'
import { normalise } from './normalise.ts'
import { blockPrints, runsOf, windowPrints, type BlockPrint, type Print, type Run } from './prints.ts'

/** What a measure holds beyond its counts: the places behind them. */
export interface Facts {
  functions: FunctionMeasure[]
  hits: RuleHit[]
  clones: Clone[]
  /** What clones across files are found by, in source order. */
  blocks: BlockPrint[]
  windows: Print[]
  codeRuns: Run[]
  branches: ParallelBranches[]
}

/** All that one blob yields in one language. */
export interface Measure {
  counts: Counts
  partlyParsed: boolean
  facts: Facts
}

/** Invariant: the same tree and language always give the same measure, whatever the path, commit or settings. */
export function measureTree(tree: SyntaxTree, lines: number, language: Language): Measure {
  const codeLines = language.codeLines(tree)
  const traitsOf = traitsIn(tree, language)
  const functions = measureFunctions(tree, language, traitsOf)
  const hits = findRuleHits(tree, traitsOf)
  const blocks = shapedBlocks(tree, traitsOf)
  const clones = findClones(blocks)
  const normal = normalise(tree, language, traitsOf)
  const advice = hits.filter((hit) => hit.advice)
  const covered = (spans: Span[]): number => countCovered(codeLines, spans)
  const cloneLines = covered(clones)
  const cloneOrAdviceLines = covered([...clones, ...advice])
  const flaggedLines = covered([...clones, ...hits])
  const highComplexity = functions.filter(isHighComplexity)
  return {
    counts: {
      lines,
      codeLines: codeLines.size,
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
    },
    partlyParsed: tree.hasErrors,
    facts: {
      functions,
      hits,
      clones,
      blocks: blockPrints(blocks, normal),
      windows: windowPrints(normal),
      codeRuns: runsOf(codeLines),
      branches: findParallelBranches(tree, normal, language, traitsOf),
    },
  }
}
