/** Ways to read expressions. Each takes a node that may be absent, so that calls chain on broken code too. */
import { is, ofKind, same, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { isSpelled } from '../../rule.ts'

export const EQUAL = ['===', '==']
export const UNEQUAL = ['!==', '!=']
export const EQUALITY = [...EQUAL, ...UNEQUAL]
export const ORDERING = ['<', '<=', '>', '>=']

/** The named children, less comments. Unlike the shared patterns' `parts`, it keeps an HTML comment, and measures depend on that. */
export const parts = (node: MaybeNode): SyntaxNode[] =>
  node?.children.filter((child) => child.isNamed && child.kind !== 'comment') ?? []

/** The expression within any parentheses. */
export function bare(expression: MaybeNode): MaybeNode {
  let node = expression
  while (node?.kind === 'parenthesized_expression') node = parts(node)[0]
  return node
}

/** The node that an expression is a part of, past any parentheses. */
export function userOf(expression: SyntaxNode): MaybeNode {
  let node = expression.parent
  while (node?.kind === 'parenthesized_expression') node = node.parent
  return node
}

export const hasOperator = (node: MaybeNode, ...operators: string[]): boolean =>
  is(node?.child('operator'), ...operators)

/** The two sides of a binary expression with one of the operators, or nothing. */
export const operands = (node: MaybeNode, ...operators: string[]): MaybeNode[] =>
  node?.kind === 'binary_expression' && hasOperator(node, ...operators)
    ? [bare(node.child('left')), bare(node.child('right'))]
    : []

/** The `x` of `!x` or `typeof x`. */
export const operandOf = (node: MaybeNode, operator: string): MaybeNode =>
  node?.kind === 'unary_expression' && hasOperator(node, operator) ? bare(node.child('argument')) : undefined

export const armsOf = (ternary: SyntaxNode): [MaybeNode, MaybeNode] => [
  bare(ternary.child('consequence')),
  bare(ternary.child('alternative')),
]

/** The `x` of `x.name`, for one of the names. */
export const ownerOf = (node: MaybeNode, ...names: string[]): MaybeNode =>
  node?.kind === 'member_expression' && isSpelled(node.child('property'), ...names)
    ? bare(node.child('object'))
    : undefined

export const calleeOf = (node: MaybeNode): MaybeNode =>
  ofKind(node, 'call_expression')?.child('function') ?? ofKind(node, 'new_expression')?.child('constructor')

/** The `f` of `f()` or `x.f()`, awaited or not. */
export function calledName(node: MaybeNode): MaybeNode {
  const callee = calleeOf(is(node, 'await_expression') ? parts(node)[0] : node)
  return callee?.child('property') ?? callee
}

export const argumentsOf = (call: MaybeNode): SyntaxNode[] =>
  parts(ofKind(call?.child('arguments'), 'arguments'))

export const soleArgument = (call: MaybeNode): MaybeNode => {
  const [first, second] = argumentsOf(call)
  return second ? undefined : bare(first)
}

/** The node if it calls or constructs one of the names, such as `JSON.parse`. */
export const callTo = (node: MaybeNode, ...names: string[]): MaybeNode =>
  isSpelled(calleeOf(node), ...names) ? node : undefined

/** The `x` of `f(x)`, for one of the names. */
export const passedTo = (node: MaybeNode, ...names: string[]): MaybeNode =>
  soleArgument(callTo(node, ...names))

/** The `x` of `x.method(…)`, for one of the methods. */
export const receiverOf = (node: MaybeNode, ...methods: string[]): MaybeNode =>
  ownerOf(calleeOf(node), ...methods)

export const isItemOf = (node: MaybeNode, container: MaybeNode, key: MaybeNode): boolean =>
  node?.kind === 'subscript_expression' &&
  same(node.child('index'), key) &&
  same(node.child('object'), container)

export const isEmptyLiteral = (node: MaybeNode, kind: 'array' | 'object'): boolean =>
  is(node, kind) && parts(node).length === 0

export const isNullish = (node: MaybeNode): boolean => is(node, 'null', 'undefined')

export const areOppositeBooleans = (a: MaybeNode, b: MaybeNode): boolean =>
  (is(a, 'true') && is(b, 'false')) || (is(a, 'false') && is(b, 'true'))

/** True or false by its form alone. */
export const isBoolean = (node: MaybeNode): boolean =>
  operands(node, ...EQUALITY, ...ORDERING, 'in', 'instanceof').length > 0 ||
  operandOf(node, '!') !== undefined

/** The `x` of a comparison of `x` with null or undefined. */
export function comparedWithNullish(node: MaybeNode, ...operators: string[]): MaybeNode {
  const [subject, value] = operands(node, ...operators)
  return isNullish(value) ? subject : undefined
}

// Bigger code is not searched, so that deep nesting costs linear time.
const MAX_SEARCHED_NODES = 600

/** Whether the node is there, is small enough to search, and holds nothing that passes the test. */
export const isFreeOf = (node: MaybeNode, test: (part: SyntaxNode) => boolean): boolean =>
  node !== undefined && node.endIndex - node.index <= MAX_SEARCHED_NODES && !node.subtree.some(test)

export const isUseOf = (part: SyntaxNode, name: MaybeNode): boolean =>
  is(part, 'identifier', 'shorthand_property_identifier') && part.text === name?.text

const EFFECTS = [
  'call_expression',
  'new_expression',
  'await_expression',
  'yield_expression',
  'update_expression',
  'assignment_expression',
  'augmented_assignment_expression',
]

/** Whether reading the expression twice is the same as reading it once. */
export const isPure = (node: MaybeNode): boolean => isFreeOf(node, (part) => EFFECTS.includes(part.kind))

/** Whether two lists hold the same code. An empty list equals nothing. */
export const sameLists = (ours: SyntaxNode[], theirs: SyntaxNode[]): boolean =>
  ours.length > 0 && ours.length === theirs.length && ours.every((node, index) => same(node, theirs[index]))
