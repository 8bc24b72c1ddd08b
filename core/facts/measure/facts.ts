import type { Counts } from '../../model/counts.ts'
import type { Copy, ScoredFile } from '../../model/files.ts'
import { runsOf, type Run, type Span } from '../../model/span.ts'
import type { Language } from '../languages/language.ts'
import type { SyntaxTree } from '../syntax/node.ts'
import type { ParallelBranches } from './branches.ts'
import { findClones, shapedBlocks, type Clone } from './clones.ts'
import { copyPrintsOf, type CopyPrints } from './copy-prints.ts'
import { directivesIn, type Directive } from './directives.ts'
import { measureFunctions, type FunctionMeasure } from './functions.ts'
import { findRuleHits, type Hits, type Repeatable, type RuleHit } from './hits.ts'
import { mentionedNames } from './mentions.ts'
import { blockPrints, windowPrints, type Prints } from './prints.ts'
import { reviewFunctionsOf } from './review-functions.ts'
import { surveyOf, type Survey } from './survey.ts'

/** A file as one ruler reads it. Rulers count these, and detectors follow them. */
export interface Facts {
  functions: FunctionMeasure[]
  hits: RuleHit[]
  clones: (Clone | Copy)[]
  codeRuns: Run[]
  branches: ParallelBranches[]
  /** Left out where there are none. Only the review ruler reads them. */
  directives?: Directive[] | undefined
}

export type FactsOf = (file: ScoredFile) => Facts

/** What one blob holds in one language: the paper's reading of it, and what the review ruler's is made from. */
export interface BlobFacts extends Facts {
  /** What the paper's series of clones across files is found by. */
  blocks: Prints
  windows: Prints
  /** The first release stored none. */
  review?: ReviewFacts
}

export type BlobFactsOf = (file: ScoredFile) => BlobFacts

/** Its copies and some of its hits depend on the other files of a revision, so the ruler settles those. */
export interface ReviewFacts extends Omit<Facts, 'clones'> {
  /** Tests that stand among product code, as Rust's do. */
  inlineTests: Span[]
  copyPrints: CopyPrints
  /** The hashes of the names in it that may be private to another file. */
  mentions: number[]
  /** Left out where there are none. */
  repeatables?: Repeatable[]
}

/** What is stored of a blob: its facts, and the paper's counts of them. */
export interface Measure {
  counts: Counts
  partlyParsed: boolean
  facts: BlobFacts
}

/**
 * Invariant: the same trees and language always give the same facts, whatever the path, commit or settings.
 * `mended` is the tree with its errors contained, where the paper's scorer counts it as the parser left it.
 */
export function extractFacts(tree: SyntaxTree, language: Language, mended = tree): BlobFacts {
  const survey = surveyOf(tree, language)
  const { traitsOf, normal } = survey
  const blocks = shapedBlocks(tree, traitsOf)
  const functions = measureFunctions(tree, language, traitsOf)
  const hits = findRuleHits(tree, traitsOf)
  const codeRuns = runsOf(language.codeLines(tree))
  return {
    functions,
    hits: hits.paper,
    clones: findClones(blocks),
    blocks: blockPrints(blocks, normal),
    windows: windowPrints(normal),
    codeRuns,
    // Only detectors read these, and they go by the review ruler.
    branches: [],
    review:
      mended === tree ? reviewFactsOf(survey, hits, codeRuns, functions) : reviewAfresh(mended, language),
  }
}

function reviewAfresh(tree: SyntaxTree, language: Language): ReviewFacts {
  const survey = surveyOf(tree, language)
  const { traitsOf } = survey
  return reviewFactsOf(
    survey,
    findRuleHits(tree, traitsOf),
    runsOf(language.codeLines(tree)),
    measureFunctions(tree, language, traitsOf),
  )
}

function reviewFactsOf(
  survey: Survey,
  { review: hits, repeatables }: Hits,
  codeRuns: Run[],
  byPaper: FunctionMeasure[],
): ReviewFacts {
  const inlineTests = survey.language.inlineTests?.(survey.tree) ?? []
  const directives = directivesIn(survey.tree)
  return {
    ...reviewFunctionsOf(survey, byPaper),
    hits,
    codeRuns,
    inlineTests,
    copyPrints: copyPrintsOf(survey, inlineTests),
    mentions: mentionedNames(survey),
    ...(repeatables.length > 0 && { repeatables }),
    ...(directives.length > 0 && { directives }),
  }
}
