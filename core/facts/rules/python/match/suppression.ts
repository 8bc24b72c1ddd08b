import type { SyntaxNode, SyntaxTree } from '../../../syntax/node.ts'
import type { Rule, RuleBook } from '../../rule.ts'
import { oncePer } from './search.ts'

const isDirective = (node: SyntaxNode): boolean =>
  node.kind === 'comment' && /ast-grep-ignore\s*$/.test(node.text)

const suppressedLines = oncePer(
  ({ nodes }: SyntaxTree) => new Set(nodes.filter(isDirective).map(({ startLine }) => startLine)),
)

const unlessSuppressed = (rule: Rule): Rule => ({
  ...rule,
  matches: (node) => rule.matches(node) && !suppressedLines(node.tree).has(node.startLine),
})

/** The paper's scorer runs on ast-grep, where `# ast-grep-ignore` hides the matches that start on its line. */
export const suppressible = (book: RuleBook): RuleBook =>
  Object.fromEntries(Object.entries(book).map(([theme, rules]) => [theme, rules.map(unlessSuppressed)]))
