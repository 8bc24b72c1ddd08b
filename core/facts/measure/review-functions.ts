import { findParallelBranches, type ParallelBranches } from './branches.ts'
import type { FunctionMeasure } from './functions.ts'
import type { Survey } from './survey.ts'

/** A file's functions as the review ruler reads them, outer ones first, and the parallel branches in them. */
export const reviewFunctionsOf = (
  { tree, normal, language, traitsOf }: Survey,
  byPaper: FunctionMeasure[],
): { functions: FunctionMeasure[]; branches: ParallelBranches[] } => ({
  functions: byPaper,
  branches: findParallelBranches(tree, normal, language, traitsOf),
})
