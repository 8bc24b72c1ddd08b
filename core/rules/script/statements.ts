/** Ways to read statements. Each takes a node that may be absent, so that calls chain on broken code too. */
import { is, ofKind, only, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { allSame, argumentsOf, bare, calleeOf, parts, soleArgument } from './expressions.ts'

export const FUNCTIONS = [
  'arrow_function',
  'function_expression',
  'function_declaration',
  'method_definition',
  'generator_function',
  'generator_function_declaration',
]
export const LOOPS = ['for_statement', 'for_in_statement', 'while_statement', 'do_statement']
export const JUMPS = ['return_statement', 'throw_statement', 'break_statement', 'continue_statement']

/** The statements of a body, with or without braces. */
export function statementsOf(body: MaybeNode): SyntaxNode[] {
  if (!body) return []
  return body.kind === 'statement_block' ? parts(body) : [body]
}

export const soleStatement = (body: MaybeNode): MaybeNode => only(statementsOf(body))

/** Braces with nothing between them, not even a comment. */
export const isBlank = (body: MaybeNode): boolean => ofKind(body, 'statement_block')?.named.length === 0

export const bodyOf = (node: MaybeNode): MaybeNode => node?.child('body')

export const conditionOf = (node: MaybeNode): MaybeNode => bare(node?.child('condition'))

export const thenOf = (node: MaybeNode): MaybeNode => node?.child('consequence')

export const elseOf = (node: MaybeNode): MaybeNode =>
  parts(ofKind(node, 'if_statement')?.child('alternative'))[0]

/** The node if it is an `if` with no `else`. */
export const plainIf = (node: MaybeNode): MaybeNode =>
  is(node, 'if_statement') && !elseOf(node) ? node : undefined

export const isElseIf = (node: SyntaxNode): boolean => is(node.parent, 'else_clause')

export const returned = (statement: MaybeNode): MaybeNode =>
  bare(parts(ofKind(statement, 'return_statement'))[0])

export const thrown = (statement: MaybeNode): MaybeNode =>
  bare(parts(ofKind(statement, 'throw_statement'))[0])

export const expressionOf = (statement: MaybeNode): MaybeNode =>
  bare(parts(ofKind(statement, 'expression_statement'))[0])

export interface Binding {
  target?: MaybeNode
  value?: MaybeNode
}

/** The two sides of `target = value`. */
export function assigned(statement: MaybeNode): Binding {
  const assignment = ofKind(expressionOf(statement), 'assignment_expression')
  return { target: assignment?.child('left'), value: bare(assignment?.child('right')) }
}

/** The two sides of a declaration of one variable. */
export function declared(statement: MaybeNode): Binding {
  const declarator = only(parts(ofKind(statement, 'lexical_declaration', 'variable_declaration')))
  return { target: declarator?.child('name'), value: bare(declarator?.child('value')) }
}

function neighbour(statement: SyntaxNode, side: 'previous' | 'next'): MaybeNode {
  // Without braces, what stands beside a statement is a part of its parent, such as a condition.
  if (!is(statement.parent, 'program', 'statement_block', 'switch_body', 'switch_case', 'switch_default')) {
    return undefined
  }
  let node = statement[side]
  while (node && (!node.isNamed || node.kind === 'comment')) node = node[side]
  return node
}

export const before = (statement: SyntaxNode): MaybeNode => neighbour(statement, 'previous')

export const after = (statement: SyntaxNode): MaybeNode => neighbour(statement, 'next')

export const endsInJump = (body: MaybeNode): boolean => is(statementsOf(body).at(-1), ...JUMPS)

/** A function's parameters, without their types. One with a default is left whole, so it equals no name. */
export function parametersOf(callback: MaybeNode): SyntaxNode[] {
  const single = callback?.child('parameter')
  if (single) return [single]
  return parts(callback?.child('parameters')).map((parameter) =>
    parameter.child('value') ? parameter : (parameter.child('pattern') ?? parameter),
  )
}

/** What a function returns, when that is all it does. */
export function resultOf(callback: MaybeNode): MaybeNode {
  const body = bodyOf(ofKind(callback, ...FUNCTIONS))
  return is(body, 'statement_block') ? returned(soleStatement(body)) : bare(body)
}

/** The one expression that a function evaluates, whether it returns it or not. */
export const effectOf = (callback: MaybeNode): MaybeNode =>
  resultOf(callback) ?? expressionOf(soleStatement(bodyOf(callback)))

export const isAsync = (callback: MaybeNode): boolean =>
  callback?.children.some((child) => child.kind === 'async') === true

/** The `f` of `(a, b) => f(a, b)`. */
export function forwardedTo(callback: MaybeNode): MaybeNode {
  const call = ofKind(effectOf(callback), 'call_expression')
  return call && allSame(parametersOf(callback), argumentsOf(call)) ? calleeOf(call) : undefined
}

/** The method's name, when the callback is the one argument of a method call. */
export function methodTaking(callback: SyntaxNode): string | undefined {
  const call = ofKind(callback.parent, 'arguments')?.parent
  // Only a first argument is looked at, so that a long list of callbacks is not read once for each.
  if (!is(callback.previous, '(') || soleArgument(call) !== callback) return undefined
  return calleeOf(call)?.child('property')?.text
}

// Searches stop here, so that deep nesting costs linear time.
const MAX_CLIMB = 50

/** The nearest ancestor of one of the kinds. */
export function enclosing(node: SyntaxNode, ...kinds: string[]): MaybeNode {
  let ancestor = node.parent
  for (let step = 0; step < MAX_CLIMB && !is(ancestor, ...kinds); step++) ancestor = ancestor?.parent
  return ofKind(ancestor, ...kinds)
}
