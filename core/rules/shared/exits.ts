import { is, ofKind, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing } from '../script/statements.ts'
import { isTwin } from './branches.ts'
import type { Pattern } from './pattern.ts'
import { parts, reads, type Reader } from './reader.ts'

const VARIABLE = /^\$?[a-z_]\w*$/i
/** Before a name, these make it one of several, a member, a reference, or more than a plain local. */
const NO_PLAIN_LOCAL = /[,.&]\s*$|[@(]|\b(static|using|ref)\b/
const IGNORED_BY_NAME = /\b(expected|ignored?|unused|_)\b/
const RETHROW = /^(?:throw|raise)\b\s*(\$?\w*);?$/

export const exitPatterns = {
  'adjacent-guards-with-same-exit': {
    advice: false,
    why: 'This guard leaves in just the way that the one before it does.',
    better: 'Join their conditions with `||`.',
    on: ['ifs'],
    matches(node, read) {
      const exitOf = (guard: MaybeNode): MaybeNode => read.jump(read.sole(read.yes(read.plainIf(guard))))
      const exit = exitOf(node)
      return exit !== undefined && isTwin(exit, exitOf(read.before(node)))
    },
  },
  'returned-temporary': {
    advice: true,
    why: 'The variable lives for one line, and the function already names the result.',
    better: 'Give back the expression itself.',
    on: ['returns', 'lastValues'],
    matches(node, read) {
      const declaration = ofKind(read.before(node), ...read.kinds.declarations)
      const name = declaration && read.result(node)
      return name !== undefined && textMatches(name, VARIABLE) && isOnlyDeclaredIn(declaration, name, read)
    },
  },
  'jump-at-the-end': {
    advice: true,
    why: 'The function or the turn of the loop ends here anyway.',
    better: 'Remove the statement.',
    on: ['returns', 'continues'],
    matches(node, read) {
      const { returns, routines, loops } = read.kinds
      if (parts(node).length > 0 || !read.before(node)) return false
      return is(read.endedBy(node), ...(is(node, ...returns) ? routines : loops))
    },
  },
  'return-of-the-last-value': {
    advice: true,
    why: 'The last expression of a function is its result without the keyword.',
    better: 'Drop the `return`.',
    on: ['returns'],
    matches: (node, read) =>
      is(read.endedBy(node), ...read.kinds.routines) &&
      read.returned(node) !== undefined &&
      !is(read.returned(node), ...read.kinds.wrappers),
  },
} satisfies Record<string, Pattern>

export const errorPatterns = {
  'swallowed-error': {
    advice: true,
    why: 'The error is dropped, and nothing says why that is safe.',
    better: 'Handle it, let it pass, or say in a comment why it does not matter.',
    on: ['catches'],
    matches: (node, read) =>
      read.statements(node.child('body')).length === 0 &&
      !node.subtree.some((part) => part.isComment) &&
      !textMatches(node, IGNORED_BY_NAME),
  },
  'rethrow-only-catch': {
    advice: true,
    why: 'The handler passes the error on as it came.',
    better: 'Remove the handler.',
    on: ['catches'],
    matches(node, read) {
      const statement = read.sole(node.child('body'))
      const name = RETHROW.exec(statement?.text ?? '')?.[1]
      // An earlier handler keeps its errors from the ones after it.
      const isLast = parts(node.parent).findLast(({ kind }) => kind === node.kind) === node
      return name !== undefined && isLast && (name === '' || mentions(node, name).length > 1)
    },
  },
} satisfies Record<string, Pattern>

const mentions = (scope: MaybeNode, name: string): SyntaxNode[] =>
  scope?.subtree.filter((node) => reads(node, name) && !reads(node.parent, name)) ?? []

/** Whether the statement only gives the name its value, and the function makes no other use of it. */
function isOnlyDeclaredIn(declaration: MaybeNode, name: SyntaxNode, read: Reader): boolean {
  const [target] = mentions(declaration, name.text)
  if (!declaration || !target) return false
  const { source } = name.tree
  return (
    /^\s*:?=/.test(source.slice(target.end, declaration.end)) &&
    !NO_PLAIN_LOCAL.test(source.slice(declaration.start, target.start)) &&
    mentions(enclosing(name, ...read.kinds.routines), name.text).length === 2
  )
}
