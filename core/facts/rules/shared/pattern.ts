import type { SyntaxNode } from '../../syntax/node.ts'
import type { RuleDescription } from '../rule.ts'
import type { Reader, Vocabulary } from './reader.ts'

/** A rule that many languages have. It becomes one of a language's rules when that gives it examples. */
export interface Pattern extends Pick<RuleDescription, 'advice' | 'why' | 'better'> {
  on: (keyof Vocabulary)[]
  matches: (node: SyntaxNode, read: Reader) => boolean
}
