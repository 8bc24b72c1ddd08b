/** Tells the functions of C and C++ from what the grammar only takes for one. */
import { is, ofKind, type MaybeNode, type SyntaxNode } from './node.ts'

/** Within the pointers, references and parentheses around a function's name. */
export function declaredName(definition: SyntaxNode): MaybeNode {
  let node = definition.child('declarator')
  while (node?.kind.endsWith('_declarator') || hasMadeUpScope(node))
    node = node?.child('declarator') ?? node?.named.findLast((part) => !part.isComment)
  return node
}

/** To read `int EXPORT pop(`, the parser makes up a `::` after the macro. */
const hasMadeUpScope = (name: MaybeNode): boolean =>
  ofKind(name, 'qualified_identifier')?.children.some(({ start, end }) => start === end) === true

/** A macro before a class or a block is misread as a function. A real one has parameters, and lies in no other. */
export function isDefinition(node: SyntaxNode): boolean {
  const name = declaredName(node)
  const hasParameters = name?.parent !== node || name.text.includes('(')
  return name !== undefined && hasParameters && hasBody(node) && !isStatement(node)
}

const hasBody = ({ children }: SyntaxNode): boolean =>
  is(children.at(-1), 'compound_statement', 'try_statement')

const isStatement = (node: SyntaxNode): boolean =>
  !node.child('type') && is(node.parent, 'compound_statement', 'case_statement')
