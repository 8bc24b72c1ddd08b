import { isStringStatement, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing } from '../rule.ts'
import { namesOutside } from './names.ts'

/** Strings hold annotations, `__all__` and the arguments of `getattr`. Of prose, only type comments and doctests run. */
export const namesInPython = namesOutside(
  (node) => node.isComment || isStringStatement(node) || node.field === 'module_name',
  /(?:# type:|>>>|\.\.\. ).*/g,
)

/** The function, class or module whose name a statement would bind. */
export const ownerOf = (statement: SyntaxNode): MaybeNode =>
  enclosing(statement, 'function_definition', 'class_definition', 'module')
