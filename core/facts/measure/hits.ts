import { groupBy } from '../../model/collections.ts'
import type { Location, Span } from '../../model/span.ts'
import type { Repetition, Rule } from '../rules/rule.ts'
import { hashText } from '../syntax/hash.ts'
import type { SyntaxNode, SyntaxTree } from '../syntax/node.ts'
import type { TraitsOf } from './node-traits.ts'

export interface RuleHit extends Span {
  rule: string
  advice: boolean
  /** The hash of a name. The hit holds only while no other file mentions it. */
  unlessNamed?: number
  /** Where else repeated code stands. */
  twin?: Location
}

/** Code that gets advice if its revision has it often enough. */
export interface Repeatable extends Span, Repetition {
  rule: string
}

export interface Hits {
  paper: RuleHit[]
  review: RuleHit[]
  repeatables: Repeatable[]
}

/** The paper's ruler counts whole matches of its own rules, and the review ruler all that is advice. */
export function findRuleHits({ nodes }: SyntaxTree, traitsOf: TraitsOf): Hits {
  const paper: RuleHit[] = []
  const review: RuleHit[] = []
  const repeatables: Repeatable[] = []
  const note = (rule: Rule, node: SyntaxNode): void => {
    const advice = rule.advice && (rule.advises?.(node) ?? true)
    if (!rule.reviewOnly)
      paper.push({ rule: rule.id, advice, startLine: node.startLine, endLine: node.endLine })
    if (rule.ifRepeated) repeatables.push(repeatableAt(node, rule, rule.ifRepeated(node)))
    else if (advice) review.push(adviceOn(node, rule))
  }
  for (const node of nodes) {
    const { rules } = traitsOf(node)
    if (rules.length === 0 || !node.isNamed) continue
    for (const rule of rules) if (rule.matches(node)) note(rule, node)
  }
  return { paper, review, repeatables: worthIndexing(repeatables) }
}

function repeatableAt(node: SyntaxNode, { id, focus }: Rule, repetition: Repetition): Repeatable {
  const { startLine, endLine } = focus?.(node) ?? node
  return { rule: id, startLine, endLine, ...repetition }
}

function worthIndexing(repeatables: Repeatable[]): Repeatable[] {
  const groups = groupBy(repeatables, ({ key }) => key)
  return repeatables.filter(
    ({ key, times, isWithinFile }) => !isWithinFile || (groups.get(key)?.length ?? 0) >= times,
  )
}

function adviceOn(node: SyntaxNode, { id, focus, unlessNamed }: Rule): RuleHit {
  const { startLine, endLine } = focus?.(node) ?? node
  const name = unlessNamed?.(node)
  return {
    rule: id,
    advice: true,
    startLine,
    endLine,
    ...(name !== undefined && { unlessNamed: hashText(name) }),
  }
}
