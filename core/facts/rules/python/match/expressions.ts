/** Reads expressions. Each helper takes any node or none, and finds nothing in a node of another kind. */
import { is, ofKind, only, same, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'

export const isName = (node: MaybeNode, ...names: string[]): boolean =>
  node?.kind === 'identifier' && names.includes(node.text)

export const hasChild = (node: MaybeNode, ...kinds: string[]): boolean =>
  node?.children.some((child) => kinds.includes(child.kind)) ?? false

export const allSame = ([first, ...rest]: MaybeNode[]): boolean => rest.every((node) => same(first, node))

/** The `x` of `not x`. */
export const negated = (node: MaybeNode): MaybeNode => ofKind(node, 'not_operator')?.child('argument')

/** Both sides of a single comparison, an arithmetic operation or an and/or that uses one of the operators. */
export function operands(node: MaybeNode, ...operators: string[]): MaybeNode[] {
  const parts = ofKind(node, 'comparison_operator', 'binary_operator', 'boolean_operator')?.children
  return parts?.length === 3 && is(parts[1], ...operators) ? [parts[0], parts[2]] : []
}

/** The `x` of `x is None`. */
export function testedForNone(node: MaybeNode): MaybeNode {
  const [subject, value] = operands(node, 'is')
  return is(value, 'none') ? subject : undefined
}

/** The parts of `chosen if condition else otherwise`, in that order. */
export const ternaryParts = (node: MaybeNode): MaybeNode[] =>
  ofKind(node, 'conditional_expression')?.named ?? []

/** The `otherwise` of `x if x else otherwise`. */
export function fallbackOf(ternary: MaybeNode): MaybeNode {
  const [chosen, condition, otherwise] = ternaryParts(ternary)
  return same(chosen, condition) ? otherwise : undefined
}

/** The container and the index of a subscript that has one index. */
export function itemParts(node: MaybeNode): MaybeNode[] {
  const parts = ofKind(node, 'subscript')?.named
  return parts?.length === 2 ? parts : []
}

export function isItemOf(node: MaybeNode, container: MaybeNode, key: MaybeNode): boolean {
  const [value, index] = itemParts(node)
  return same(value, container) && same(index, key)
}

/** A dict literal with no pair. Like the paper's scorer, this takes `{**other}` for empty. */
export const looksLikeEmptyDict = (node: MaybeNode): boolean =>
  is(node, 'dictionary') && !hasChild(node, 'pair')

/** A list literal with no name, string or integer. Like the paper's scorer, this takes `[f()]` for empty. */
export const looksLikeEmptyList = (node: MaybeNode): boolean =>
  is(node, 'list') && !hasChild(node, 'identifier', 'string', 'integer')

export interface Comprehension {
  element: SyntaxNode
  target: MaybeNode
  iterable: MaybeNode
  filter: MaybeNode
}

/** The parts of a comprehension or generator of the given kind that has one `for` and at most one filter. */
export function simpleComprehension(node: MaybeNode, kind: string): Comprehension | undefined {
  if (node?.kind !== kind) return undefined
  const [element, loop, ...rest] = node.named
  const filter = ofKind(only(rest), 'if_clause')?.named[0]
  if (!element || loop?.kind !== 'for_in_clause' || (rest.length > 0 && !filter)) return undefined
  return { element, target: loop.child('left'), iterable: loop.child('right'), filter }
}
