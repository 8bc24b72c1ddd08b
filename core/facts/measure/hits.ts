import type { Span } from '../../model/span.ts'
import type { SyntaxTree } from '../syntax/node.ts'
import type { TraitsOf } from './node-traits.ts'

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
