import type { Counts } from '../../model/counts.ts'
import type { ScoredFile } from '../../model/files.ts'
import type { Run, Span } from '../../model/span.ts'
import type { Language } from '../languages/language.ts'
import type { SyntaxTree } from '../syntax/node.ts'
import { findParallelBranches, type ParallelBranches } from './branches.ts'
import { findClones, shapedBlocks, type Clone } from './clones.ts'
import { measureFunctions, type FunctionMeasure } from './functions.ts'
import { traitsIn, type TraitsOf } from './node-traits.ts'
import { normalise } from './normalise.ts'
import { blockPrints, runsOf, windowPrints, type BlockPrint, type Print } from './prints.ts'

/** What one blob holds in one language. Rulers count these, and detectors follow them. */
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

export type FactsOf = (file: ScoredFile) => Facts

/** What is stored of a blob: its facts, and the paper's counts of them. */
export interface Measure {
  counts: Counts
  partlyParsed: boolean
  facts: Facts
}

/** Invariant: the same tree and language always give the same facts, whatever the path, commit or settings. */
export function extractFacts(tree: SyntaxTree, language: Language): Facts {
  const traitsOf = traitsIn(tree, language)
  const blocks = shapedBlocks(tree, traitsOf)
  const normal = normalise(tree, language, traitsOf)
  return {
    functions: measureFunctions(tree, language, traitsOf),
    hits: findRuleHits(tree, traitsOf),
    clones: findClones(blocks),
    blocks: blockPrints(blocks, normal),
    windows: windowPrints(normal),
    codeRuns: runsOf(language.codeLines(tree)),
    branches: findParallelBranches(tree, normal, language, traitsOf),
  }
}

export interface RuleHit extends Span {
  rule: string
  advice: boolean
}

export function findRuleHits({ nodes }: SyntaxTree, traitsOf: TraitsOf): RuleHit[] {
  const hits: RuleHit[] = []
  for (const node of nodes) {
    const { rules } = traitsOf(node)
    if (rules.length === 0 || !node.isNamed) continue
    for (const rule of rules) {
      if (!rule.matches(node)) continue
      hits.push({ rule: rule.id, advice: rule.advice, startLine: node.startLine, endLine: node.endLine })
    }
  }
  return hits
}
