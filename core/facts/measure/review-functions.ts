import { findParallelBranches, type ParallelBranches } from './branches.ts'
import { measureTangles } from './cognitive.ts'
import { measureFunctions, type FunctionMeasure } from './functions.ts'
import { holds, traitsIn } from './node-traits.ts'
import type { Survey } from './survey.ts'
import { measureTopLevel } from './top-level.ts'

/** A file's functions as the review ruler reads them, outer ones first, and the parallel branches in them. */
export function reviewFunctionsOf(
  survey: Survey,
  byPaper: FunctionMeasure[],
): { functions: FunctionMeasure[]; branches: ParallelBranches[] } {
  const { tree, normal } = survey
  const language = survey.language.withoutQuirks ?? survey.language
  const traitsOf = traitsIn(tree, language)
  const tangles = measureTangles(tree, language.tangle, traitsOf)
  const nodes = [...tangles.functions.keys()]
  // A function that both rulers see keeps the paper's fingerprint, which stored dismissals go by.
  const seenByPaper = nodes.filter((node) => holds(survey.traitsOf(node).function, node))
  const measures =
    language === survey.language
      ? byPaper
      : measureFunctions(
          tree,
          language,
          traitsOf,
          new Map(seenByPaper.map((node, at) => [node, byPaper[at]])),
        )
  const scores = [...tangles.functions.values()]
  const functions = measures.map((measure, position) => ({ ...measure, ...scores[position] }))
  const topLevel = measureTopLevel(tangles, language, traitsOf)
  const owners = new Map(nodes.map((node, position) => [node, topLevel ? position + 1 : position]))
  return {
    functions: topLevel ? [topLevel, ...functions] : functions,
    branches: findParallelBranches(tree, normal, language, traitsOf, owners),
  }
}
