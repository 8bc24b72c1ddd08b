/** Sets of values as bits, so that a test and what is known of its subject can be compared. */
import { is, ofKind, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { bare, EQUALITY, hasOperator, operandOf, operands, passedTo, UNEQUAL, userOf } from './expressions.ts'
import { conditionOf } from './statements.ts'

export type Values = number

const UNDEFINED = 1
const NULL = 1 << 1
const FALSE = 1 << 2
const TRUE = 1 << 3
const EMPTY_STRING = 1 << 4
const ZERO_OR_NAN = 1 << 6
const ZERO_BIGINT = 1 << 11

export const BOOLEAN = FALSE | TRUE
export const STRING = EMPTY_STRING | (1 << 5)
export const NUMBER = ZERO_OR_NAN | (1 << 7)
export const FUNCTION = 1 << 8
export const ARRAY = 1 << 9
/** Those that are neither arrays nor functions. */
export const OBJECT = 1 << 10
/** The last bit is for symbols and the other big integers. */
export const ANYTHING = (1 << 13) - 1
export const PRESENT = ANYTHING & ~(UNDEFINED | NULL)
const TRUTHY = PRESENT & ~(FALSE | EMPTY_STRING | ZERO_OR_NAN | ZERO_BIGINT)

const BY_TYPEOF = new Map([
  ['undefined', UNDEFINED],
  ['boolean', BOOLEAN],
  ['string', STRING],
  ['number', NUMBER],
  ['function', FUNCTION],
  ['object', NULL | ARRAY | OBJECT],
])

/** A question about one value. */
export interface Test {
  subject: SyntaxNode
  passes: Values
}

export const negated = ({ subject, passes }: Test): Test => ({ subject, passes: ANYTHING & ~passes })

/** Whether all of the values get the same answer. */
export const settles = (values: Values, { passes }: Test): boolean =>
  (values & passes) === 0 || (values & ~passes) === 0

/** A comparison with null or undefined, a `typeof` test, or `Array.isArray`. */
function typeTest(node: SyntaxNode): Test | undefined {
  const list = passedTo(node, 'Array.isArray')
  if (list) return { subject: list, passes: ARRAY }
  const [left, right] = operands(node, ...EQUALITY)
  if (!left || !right) return undefined
  const typed = operandOf(left, 'typeof')
  const passes = typed
    ? BY_TYPEOF.get(ofKind(right, 'string')?.text.slice(1, -1) ?? '')
    : equalTo(right, node)
  if (passes === undefined) return undefined
  const test = { subject: typed ?? left, passes }
  return hasOperator(node, ...UNEQUAL) ? negated(test) : test
}

function equalTo(value: SyntaxNode, comparison: SyntaxNode): Values | undefined {
  if (!is(value, 'null', 'undefined')) return undefined
  if (hasOperator(comparison, '==', '!=')) return NULL | UNDEFINED
  return value.kind === 'null' ? NULL : UNDEFINED
}

/** What a condition without `!`, `&&` or `||` asks. */
export const conditionTest = (node: SyntaxNode): Test => typeTest(node) ?? { subject: node, passes: TRUTHY }

const LOGICAL = ['&&', '||', '??']

/** The kinds of node that `testsBy` reads. */
export const TESTING_KINDS = [
  'binary_expression',
  'unary_expression',
  'call_expression',
  'member_expression',
  'subscript_expression',
  'ternary_expression',
  'if_statement',
]

/** Whether the next step is written with `?.`. A call has the bare mark in TypeScript's grammar. */
export const isOptionalStep = (node: MaybeNode): boolean => is(node?.children[1], 'optional_chain', '?.')

/** The questions that a node itself asks. Each question in a file belongs to one node. */
export function testsBy(node: SyntaxNode): Test[] {
  const first = bare(node.children[0])
  if (first && (isOptionalStep(node) || hasOperator(node, '??'))) return [{ subject: first, passes: PRESENT }]
  const test = typeTest(node)
  if (test) return [test]
  return conditionsOf(node)
    .filter((part) => part !== undefined)
    .filter((part) => !operandOf(part, '!') && !hasOperator(part, ...LOGICAL) && !typeTest(part))
    .map((subject) => ({ subject, passes: TRUTHY }))
}

function conditionsOf(node: SyntaxNode): MaybeNode[] {
  if (is(node, 'if_statement', 'ternary_expression')) return [conditionOf(node)]
  const sides = operands(node, '&&', '||')
  if (sides.length === 0) return is(node, 'unary_expression') ? [operandOf(node, '!')] : []
  // The right side is a result, unless the whole is only tested.
  const user = userOf(node)
  return conditionOf(user) === node || operands(user, '&&')[0] === node ? sides : sides.slice(0, 1)
}
