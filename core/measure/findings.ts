import { groupBy, remembered } from '../collections.ts'
import type { Language } from '../languages/language.ts'
import type { Rule, RuleBook } from '../rules/rule.ts'
import type { SyntaxTree } from '../syntax/node.ts'
import type { Span } from './measure.ts'

export interface RuleHit extends Span {
  rule: string
  advice: boolean
}

const indexes = new Map<RuleBook, Map<string, { rule: Rule }[]>>()

export function findRuleHits({ nodes }: SyntaxTree, { rules }: Language): RuleHit[] {
  const rulesByKind = remembered(indexes, rules, () => indexByKind(rules))
  const hits: RuleHit[] = []
  for (const node of nodes) {
    const candidates = node.isNamed ? rulesByKind.get(node.kind) : undefined
    if (!candidates) continue
    for (const { rule } of candidates) {
      if (!rule.matches(node)) continue
      hits.push({ rule: rule.id, advice: rule.advice, startLine: node.startLine, endLine: node.endLine })
    }
  }
  return hits
}

function indexByKind(book: RuleBook): Map<string, { rule: Rule }[]> {
  const rules = Object.values(book).flat()
  return groupBy(
    rules.flatMap((rule) => rule.on.map((kind) => ({ kind, rule }))),
    ({ kind }) => kind,
  )
}
