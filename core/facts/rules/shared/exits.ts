import { is, ofKind, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing, isSpelled } from '../rule.ts'
import { isTwin, mentions, parts, type Pattern, type Reader } from './reader.ts'

const VARIABLE = /^\$?[a-z_]\w*$/i
/** Before a name, these make it one of several, a member, a reference, or more than a plain local. */
const NO_PLAIN_LOCAL = /[,.&]\s*$|[@(]|\b(static|using|ref)\b/
/** A bare initializer is no expression. In Rust, a lock or a borrow in the last expression outlives the locals. */
const NEEDS_ITS_VARIABLE = /^[^=]*=\s*\{|\.(lock|borrow|borrow_mut|read|write)\(\)/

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
    advises(node, read) {
      const declaration = read.before(node)
      return (
        !textMatches(declaration, NEEDS_ITS_VARIABLE) &&
        !convertsItsValue(declaration, read) &&
        !isAnnotated(declaration, read)
      )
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
    advises: (node, read) =>
      !is(read.returned(node), 'pair', 'splat_argument') &&
      !is(read.before(node), 'attribute_item') &&
      !textMatches(node, NEEDS_ITS_VARIABLE),
  },
} satisfies Record<string, Pattern>

/** Whether the variable has a type of its own, other than the one that the function returns. */
function convertsItsValue(declaration: MaybeNode, read: Reader): boolean {
  const type = declaration?.child('type') ?? parts(declaration)[0]?.child('type')
  if (!declaration || !type || isSpelled(type, 'var', 'auto')) return false
  const routine = enclosing(declaration, ...read.kinds.routines, ...read.kinds.closures)
  return !isTwin(type, routine?.child('returns') ?? routine?.child('type'))
}

/** As by PHP's `@var`, which needs a variable to speak of. */
const isAnnotated = (declaration: MaybeNode, read: Reader): boolean =>
  declaration !== undefined &&
  textMatches(ofKind(read.outermostWrapper(declaration).previous, 'comment'), /@\w/)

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
