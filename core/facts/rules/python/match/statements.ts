/** Reads statements. A "clause" is an if, elif, else, loop or def, and its body is the block under its header. */
import { is, ofKind, only, same, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { hasChild } from './expressions.ts'
import { containing } from './search.ts'

const saysReturnTrue = containing(/return True/)
const saysReturnFalse = containing(/return False/)

export const conditionOf = (clause: MaybeNode): MaybeNode =>
  ofKind(clause, 'if_statement', 'elif_clause')?.child('condition')

/** The condition, when its top node is a comparison. */
export const comparisonOf = (clause: MaybeNode): MaybeNode =>
  ofKind(conditionOf(clause), 'comparison_operator')

export const iterableOf = (loop: SyntaxNode): MaybeNode => loop.child('right')

const bodyOf = (clause: MaybeNode): MaybeNode => clause?.children.find((child) => child.kind === 'block')

/** What stands directly in the body, comments included. */
export const statementsOf = (clause: MaybeNode): SyntaxNode[] => bodyOf(clause)?.children ?? []

export const holds = (clause: MaybeNode, ...kinds: string[]): boolean => hasChild(bodyOf(clause), ...kinds)

export const holdsReturn = (clause: MaybeNode, test: (statement: SyntaxNode) => boolean): boolean =>
  statementsOf(clause).some((statement) => statement.kind === 'return_statement' && test(statement))

export const returnsTrue = (clause: MaybeNode): boolean => holdsReturn(clause, saysReturnTrue)

export const returnsFalse = (clause: MaybeNode): boolean => holdsReturn(clause, saysReturnFalse)

/** The body's first statement. On the paper's ruler, a comment above it hides it. */
export function openingOf(clause: MaybeNode): MaybeNode {
  const body = bodyOf(clause)
  return body?.previous?.kind === ':' ? body.children[0] : undefined
}

export const elifsOf = (statement: SyntaxNode): SyntaxNode[] =>
  statement.children.filter((child) => child.kind === 'elif_clause')

/** The if and its first elifs, `count` in all, or nothing. On the paper's ruler, a comment before an elif hides it. */
export function firstBranches(statement: SyntaxNode, count: number): SyntaxNode[] | undefined {
  const elifs = elifsOf(statement).slice(0, count - 1)
  const branches = [statement, ...elifs.filter(({ previous }) => !previous?.isComment)]
  return branches.length >= count ? branches.slice(0, count) : undefined
}

export const elseOf = (statement: SyntaxNode): MaybeNode =>
  statement.children.find((child) => child.kind === 'else_clause')

/** The else, when nothing lies between it and the first body. */
export const directElseOf = (statement: SyntaxNode): MaybeNode =>
  ofKind(bodyOf(statement)?.next, 'else_clause')

export const previousIf = (statement: SyntaxNode): MaybeNode => ofKind(statement.previous, 'if_statement')

/** The call, assignment or other expression that makes up a statement. */
export const expressionOf = (statement: MaybeNode): MaybeNode =>
  statement?.kind === 'expression_statement' ? only(statement.children) : undefined

export const returnedBy = (statement: MaybeNode): MaybeNode => ofKind(statement, 'return_statement')?.named[0]

/** The value of the return that the body opens with. */
export const returnedFirst = (clause: MaybeNode): MaybeNode => returnedBy(openingOf(clause))

/** A plain or annotated assignment. */
export const assignmentOf = (statement: MaybeNode): MaybeNode => ofKind(expressionOf(statement), 'assignment')

/** The target and the value of `target = value` with no annotation. */
export function assignedIn(statement: MaybeNode): MaybeNode[] {
  const assignment = assignmentOf(statement)
  return assignment && !assignment.child('type') ? [assignment.child('left'), assignment.child('right')] : []
}

/** The target and the value of the plain assignment that the body opens with. */
export const assignedFirst = (clause: MaybeNode): MaybeNode[] => assignedIn(openingOf(clause))

/** The two values, when an if and the else right after it each open by assigning one target. */
export function assignedEitherWay(statement: SyntaxNode): MaybeNode[] {
  const [otherTarget, otherValue] = assignedFirst(directElseOf(statement))
  const [target, value] = assignedFirst(statement)
  return same(target, otherTarget) ? [value, otherValue] : []
}

/** The target and the amount of `target += amount`. */
export const incrementParts = (node: MaybeNode): MaybeNode[] =>
  node?.kind === 'augmented_assignment' && is(node.child('operator'), '+=')
    ? [node.child('left'), node.child('right')]
    : []

export const incrementedIn = (statement: MaybeNode): MaybeNode[] => incrementParts(expressionOf(statement))

/** Whether the body assigns to an item or from one. */
export const assignsWithSubscript = (clause: SyntaxNode): boolean =>
  statementsOf(clause).some((statement) => hasChild(assignmentOf(statement), 'subscript'))
