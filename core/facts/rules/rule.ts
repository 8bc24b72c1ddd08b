/** What a rule is, and what the rules of every language ask of a node. */
import type { Span } from '../../model/span.ts'
import { is, ofKind, type MaybeNode, type SyntaxNode } from '../syntax/node.ts'

/** What a reader is told about a verbosity rule. Its examples are also its tests. */
export interface RuleDescription {
  /** Names the pattern, not the cure. */
  id: string
  /** True when a good reviewer would ask for the change. Only the paper's ruler counts the other rules. */
  advice: boolean
  /** The paper's ruler does not count it. */
  reviewOnly?: true
  why: string
  better: string
  flags: string[]
  allows: string[]
  /** Code that the paper's ruler counts, and on which the advice would be wrong. */
  spares?: string[]
}

export interface Rule extends RuleDescription {
  /** The node kinds to try. A match flags every code line of that node. */
  on: string[]
  matches: (node: SyntaxNode) => boolean
  /** Whether a match gets advice. The paper's ruler counts it either way. */
  advises?: (node: SyntaxNode) => boolean
  /** The lines that the advice is about, where they are not all of the node's. The review ruler counts only these. */
  focus?: (node: SyntaxNode) => Span
  /** A name that other files could use. The match holds only while none of them mentions it. */
  unlessNamed?: (node: SyntaxNode) => string | undefined
  /** The match holds only while the revision has the same code often enough. */
  ifRepeated?: (node: SyntaxNode) => Repetition
}

export interface Repetition {
  /** Equal for the same code. */
  key: number
  times: number
  /** They must all be in one file. That is for kinds of code which are too common to be indexed. */
  isWithinFile?: true
}

/** Rules by theme. */
export type RuleBook = Record<string, Rule[]>

/** One theme's rules for each family of languages that shares a book. */
export type ByFamily = Record<
  'python' | 'script' | 'go' | 'rust' | 'java' | 'csharp' | 'c' | 'ruby' | 'php',
  Rule[]
>

/** Whether the node's whole text is one of these. It is never read if it is too long to be. */
export const isSpelled = (node: MaybeNode, ...texts: string[]): boolean =>
  node !== undefined && texts.some((text) => text.length === node.end - node.start && text === node.text)

// Searches stop here, so that deep nesting costs linear time.
const MAX_CLIMB = 50

/** The nearest ancestor of one of the kinds. */
export function enclosing(node: SyntaxNode, ...kinds: string[]): MaybeNode {
  let ancestor = node.parent
  for (let step = 0; step < MAX_CLIMB && !is(ancestor, ...kinds); step++) ancestor = ancestor?.parent
  return ofKind(ancestor, ...kinds)
}
