/** Small statements read whole: a match here leaves no other statement, branch or side effect out of account. */
import { is, ofKind, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { itemParts, operands } from '../match/expressions.ts'
import { assignedIn } from '../match/statements.ts'
import {
  equal,
  isEmptyContainer,
  isLiteral,
  isPure,
  mayHold,
  onlyElseOf,
  partsOf,
  soleStatement,
  testOf,
  unwrapped,
} from './code.ts'

export const soleReturned = (clause: MaybeNode): MaybeNode =>
  unwrapped(partsOf(ofKind(soleStatement(clause), 'return_statement'))[0])

export const soleAssigned = (clause: MaybeNode): MaybeNode[] => assignedIn(soleStatement(clause))

/** The two values, when an if and its else do nothing but assign one target. */
export function assignedByBranching(statement: SyntaxNode): MaybeNode[] {
  const [target, value] = soleAssigned(statement)
  const [otherTarget, otherValue] = soleAssigned(onlyElseOf(statement))
  return equal(target, otherTarget) ? [value, otherValue] : []
}

export const areOppositeBooleans = (...values: MaybeNode[]): boolean =>
  values.some((value) => is(value, 'true')) && values.some((value) => is(value, 'false'))

/** The `otherwise` of `x if x else otherwise`, when `x` may be worked out once instead of twice. */
export function safeFallbackOf(ternary: MaybeNode): MaybeNode {
  const [chosen, condition, otherwise] = partsOf(ofKind(ternary, 'conditional_expression'))
  return equal(chosen, condition) && isPure(chosen) ? otherwise : undefined
}

/** It costs nothing and cannot fail, so it may be worked out even where it is not needed. */
export const isCheap = (value: MaybeNode): boolean =>
  isLiteral(value) || isEmptyContainer(value) || is(value, 'identifier')

/** Whether the node is the `table[key]` of an if whose whole test is `key in table`, or `not in`. */
export function isItemTestedBy(node: MaybeNode, statement: SyntaxNode, operator: 'in' | 'not in'): boolean {
  const [key, table] = operands(testOf(statement), operator)
  const [container, index] = itemParts(node)
  return equal(container, table) && equal(index, key) && isPure(node)
}

/** A generator cannot stand in for a comprehension that awaits. */
export const awaits = (node: MaybeNode): boolean => mayHold(node, (part) => is(part, 'await', 'async'))
