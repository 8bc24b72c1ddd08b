import type { SyntaxTree } from '../syntax/node.ts'
import type { RoleOf } from './roles.ts'
import type { Span } from './span.ts'

export interface RuleHit extends Span {
  rule: string
  advice: boolean
}

export function findRuleHits({ nodes }: SyntaxTree, roleOf: RoleOf): RuleHit[] {
  const hits: RuleHit[] = []
  for (const node of nodes) {
    const { rules } = roleOf(node)
    if (rules.length === 0 || !node.isNamed) continue
    for (const rule of rules) {
      if (!rule.matches(node)) continue
      hits.push({ rule: rule.id, advice: rule.advice, startLine: node.startLine, endLine: node.endLine })
    }
  }
  return hits
}
