/** What a rule is, and what the rules of every language ask of a node. */
import { is, ofKind, type MaybeNode, type SyntaxNode } from '../syntax/node.ts'

/** What a reader is told about a verbosity rule. Its examples are also its tests. */
export interface RuleDescription {
  /** Names the pattern, not the cure. */
  id: string
  /** True when a good reviewer would ask for the change. Other rules are counted only. */
  advice: boolean
  why: string
  better: string
  flags: string[]
  allows: string[]
}

export interface Rule extends RuleDescription {
  /** The node kinds to try. A match flags every code line of that node. */
  on: string[]
  matches: (node: SyntaxNode) => boolean
}

/** Rules by theme. */
export type RuleBook = Record<string, Rule[]>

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
