/** Ways to read statements. Each takes a node that may be absent, so that calls chain on broken code too. */
import { is, ofKind, only, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { bare, parts } from './expressions.ts'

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
