/** Signs that a rewrite which is mostly safe would lose something here. */
import { is, type MaybeNode, type SyntaxNode } from '../../../syntax/node.ts'
import { isSpelled } from '../../rule.ts'
import { isFreeOf } from './expressions.ts'
import { perTree } from './per-tree.ts'

export const hasNoComment = (node: MaybeNode): boolean => isFreeOf(node, (part) => part.isComment)

/** Code that reads the same on both sides of such a test may call different overloads. */
export const narrowsType = (condition: MaybeNode): boolean =>
  !isFreeOf(condition, (part) => is(part, 'typeof', 'instanceof', 'in') || isSpelled(part, 'isArray'))

const NEWER_KINDS = new Set(['lexical_declaration', 'arrow_function', 'class_body', 'template_string'])

/** Whether the file declares with `var` and uses nothing newer, as code for old browsers must. */
export const isOldSyntax: (node: SyntaxNode) => boolean = perTree(
  ({ types }) => types.some(({ kind }) => kind === 'var') && !types.some(({ kind }) => NEWER_KINDS.has(kind)),
)
