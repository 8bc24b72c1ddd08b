import type { Language } from '../languages/language.ts'
import type { SyntaxTree } from '../syntax/node.ts'
import { traitsIn, type TraitsOf } from './node-traits.ts'
import { normalise, type NormalCode } from './normalise.ts'

/** A tree with what several of its facts are worked out from. */
export interface Survey {
  tree: SyntaxTree
  language: Language
  traitsOf: TraitsOf
  normal: NormalCode
}

export function surveyOf(tree: SyntaxTree, language: Language): Survey {
  const traitsOf = traitsIn(tree, language)
  return { tree, language, traitsOf, normal: normalise(tree, language, traitsOf) }
}
