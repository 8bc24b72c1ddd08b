import type { SyntaxNode } from '../syntax/node.ts'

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
