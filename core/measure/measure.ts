import { sumBy } from '../collections.ts'
import type { Language } from '../languages/language.ts'
import type { SyntaxTree } from '../syntax/node.ts'
import { findParallelBranches, type ParallelBranches } from './branches.ts'
import { findClones, shapedBlocks, type Clone } from './clones.ts'
import { findRuleHits, type RuleHit } from './findings.ts'
import { measureFunctions, type FunctionMeasure } from './functions.ts'
import { normalise } from './normalise.ts'
import { blockPrints, runsOf, windowPrints, type BlockPrint, type Print, type Run } from './prints.ts'
import { rolesIn } from './roles.ts'
import { isHighComplexity, massOf, type Counts } from './scores.ts'
import { countCovered, type Span } from './span.ts'

/** What a measure holds beyond its counts: the places behind them. */
export interface Detail {
  functions: FunctionMeasure[]
  findings: RuleHit[]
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
  detail: Detail
}

/** Invariant: the same tree and language always give the same measure, whatever the path, commit or settings. */
export function measureTree(tree: SyntaxTree, lines: number, language: Language): Measure {
  const codeLines = language.codeLines(tree)
  const roleOf = rolesIn(tree, language)
  const functions = measureFunctions(tree, language, roleOf)
  const findings = findRuleHits(tree, roleOf)
  const blocks = shapedBlocks(tree, roleOf)
  const clones = findClones(blocks)
  const normal = normalise(tree, language, roleOf)
  const advice = findings.filter((finding) => finding.advice)
  const covered = (spans: Span[]): number => countCovered(codeLines, spans)
  const cloneLines = covered(clones)
  const cloneOrAdviceLines = covered([...clones, ...advice])
  const flaggedLines = covered([...clones, ...findings])
  const highComplexity = functions.filter(isHighComplexity)
  return {
    counts: {
      lines,
      codeLines: codeLines.size,
      flaggedLines,
      cloneLines,
      ruleLines: covered(findings),
      adviceLines: cloneOrAdviceLines - cloneLines,
      countedOnlyLines: flaggedLines - cloneOrAdviceLines,
      functions: functions.length,
      highCcFunctions: highComplexity.length,
      maxCc: functions.reduce((most, { cc }) => Math.max(most, cc), 0),
      totalMass: sumBy(functions, massOf),
      highCcMass: sumBy(highComplexity, massOf),
    },
    partlyParsed: tree.hasErrors,
    detail: {
      functions,
      findings,
      clones,
      blocks: blockPrints(blocks, normal),
      windows: windowPrints(normal),
      codeRuns: runsOf(codeLines),
      branches: findParallelBranches(tree, normal, language, roleOf),
    },
  }
}
