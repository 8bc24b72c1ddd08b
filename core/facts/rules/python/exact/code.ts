/** Reads code for advice. Unlike the paper's matchers, these look past comments and take no unequal things for equal. */
import type { Span } from '../../../../model/span.ts'
import { is, ofKind, only, same, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { isSpelled } from '../../rule.ts'
import { argumentsOf, calleeOf, isCall } from '../match/calls.ts'
import { oncePer } from '../match/search.ts'
import { expressionOf } from '../match/statements.ts'

/** Code of more nodes than this is not searched, so that deep nesting costs linear time. */
const MAX_NODES = 600

export const EXITS = ['return_statement', 'raise_statement', 'continue_statement', 'break_statement']

/** The named children, without comments. */
export const partsOf = (node: MaybeNode): SyntaxNode[] =>
  node?.children.filter((child) => child.isNamed && !child.isComment) ?? []

const statementsIn = oncePer((clause: SyntaxNode) =>
  partsOf(clause.children.find(({ kind }) => kind === 'block')),
)

/** The statements under the header of an if, a loop, a handler or a def. */
export const bodyOf = (clause: MaybeNode): SyntaxNode[] => (clause ? statementsIn(clause) : [])

export const soleStatement = (clause: MaybeNode): MaybeNode => only(bodyOf(clause))

export function statementBefore({ previous }: SyntaxNode): MaybeNode {
  while (previous && (previous.isComment || !previous.isNamed)) previous = previous.previous
  return previous
}

export function statementAfter({ next }: SyntaxNode): MaybeNode {
  while (next && (next.isComment || !next.isNamed)) next = next.next
  return next
}

export const clausesOf = (statement: MaybeNode, ...kinds: string[]): SyntaxNode[] =>
  statement?.children.filter(({ kind }) => kinds.includes(kind)) ?? []

/** An if with no elif and no else, or a loop with no else. */
export const hasOneBranch = (statement: MaybeNode): boolean =>
  is(statement, 'if_statement', 'for_statement') && !statement?.child('alternative')

/** The else of an if that has no elif. */
export const onlyElseOf = (statement: SyntaxNode): MaybeNode =>
  ofKind(statement.child('alternative'), 'else_clause')

export const exits = (clause: MaybeNode): boolean => is(bodyOf(clause).at(-1), ...EXITS)

export function unwrapped(node: MaybeNode): MaybeNode {
  while (node?.kind === 'parenthesized_expression') node = partsOf(node)[0]
  return node
}

export const unawaited = (node: MaybeNode): MaybeNode => (is(node, 'await') ? partsOf(node)[0] : node)

export const testOf = (clause: MaybeNode): MaybeNode => unwrapped(clause?.child('condition'))

export const passedIn = (call: MaybeNode): SyntaxNode[] => argumentsOf(call).filter((part) => !part.isComment)

/** Whether any part passes the test. Very large code is taken to hold everything. */
export const mayHold = (node: MaybeNode, test: (part: SyntaxNode) => boolean): boolean =>
  node !== undefined && (node.endIndex - node.index > MAX_NODES || node.subtree.some(test))

export const hasComment = (node: MaybeNode): boolean => mayHold(node, (part) => part.isComment)

/** The grammar leaves the text between a string's escapes out of the tree, so `same` does not see it. */
export function equal(a: MaybeNode, b: MaybeNode): boolean {
  if (!a || !b || !same(a, b)) return false
  const others = b.subtree
  return a.subtree.every((node, offset) => node.kind !== 'string' || node.text === others[offset]?.text)
}

export function equalBodies(a: MaybeNode, b: MaybeNode): boolean {
  const [these, those] = [bodyOf(a), bodyOf(b)]
  return these.length > 0 && these.length === those.length && these.every((one, at) => equal(one, those[at]))
}

const PURE_CALLS = ['len', 'isinstance', 'hasattr', 'callable', 'type', 'str', 'int', 'bool', 'abs']

export const hasEffect = (node: SyntaxNode): boolean =>
  is(node, 'await', 'yield', 'named_expression') || (node.kind === 'call' && !isCall(node, ...PURE_CALLS))

/** Working it out once more or once less changes nothing. */
export const isPure = (node: MaybeNode): boolean => node !== undefined && !mayHold(node, hasEffect)

export const isText = (node: MaybeNode): boolean => is(node, 'string', 'concatenated_string')

export const isLiteral = (node: MaybeNode): boolean =>
  is(
    node?.kind === 'unary_operator' ? partsOf(node)[0] : node,
    'integer',
    'float',
    'true',
    'false',
    'none',
  ) ||
  (isText(node) && !mayHold(node, ({ kind }) => kind === 'interpolation'))

export const isEmptyContainer = (node: MaybeNode): boolean =>
  (is(node, 'list', 'dictionary', 'tuple') && partsOf(node).length === 0) ||
  (isCall(node, 'list', 'dict', 'set', 'tuple', 'frozenset') && isSpelled(node?.child('arguments'), '()'))

/** A name, or a chain of attributes of one. */
export function isPath(node: MaybeNode): boolean {
  while (node?.kind === 'attribute') node = node.child('object')
  return is(node, 'identifier')
}

/** The `c` of `c` or of `a.b.c`. */
export const lastNameOf = (node: MaybeNode): string =>
  ofKind(ofKind(node, 'attribute')?.child('attribute') ?? node, 'identifier')?.text ?? ''

export const calledName = (call: MaybeNode): string => lastNameOf(calleeOf(call))

export const isDocstring = (statement: MaybeNode): boolean => isText(expressionOf(statement))

export const doesNothing = (statement: MaybeNode): boolean =>
  is(statement, 'pass_statement') || is(expressionOf(statement), 'ellipsis')

/** The lines of an if, a loop or a def up to its colon. */
export const headerOf = (clause: SyntaxNode): Span => between(clause, clausesOf(clause, ':')[0] ?? clause)

export const firstLineOf = ({ startLine }: SyntaxNode): Span => ({ startLine, endLine: startLine })

export const between = (first: MaybeNode, last: SyntaxNode): Span => ({
  startLine: (first ?? last).startLine,
  endLine: last.endLine,
})
