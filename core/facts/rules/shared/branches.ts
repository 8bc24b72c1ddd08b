import { is, same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { firstLineOf, isTwin, type Pattern, type Reader } from './reader.ts'

const MAX_JOINED_LENGTH = 90
const HARD_TO_JOIN = /\|\||\bor\b| = |\n/

export const branchPatterns = {
  'collapsible-nested-ifs': {
    advice: true,
    why: 'Two levels of nesting make one decision.',
    better: 'Join the conditions with `&&`.',
    on: ['ifs'],
    matches(node, read) {
      const inner = read.plainIf(read.sole(read.yes(read.plainIf(node))))
      return inner !== undefined && !read.ifBefore(node) && !hasCommentBefore(inner, node)
    },
    advises(node, read) {
      const tests = [node, read.sole(read.yes(node))].map((level) => read.condition(level)?.text ?? '')
      // Two plain tests read better than one that is long, mixes its operators, or assigns.
      return tests.join('').length <= MAX_JOINED_LENGTH && !tests.some((test) => HARD_TO_JOIN.test(test))
    },
    focus: (node, read) => ({
      startLine: node.startLine,
      endLine: (read.sole(read.yes(node)) ?? node).startLine,
    }),
  },
  'else-holding-only-if': {
    advice: false,
    why: 'The block adds a level of nesting to what is one more branch.',
    better: "Write `else if`, or the language's word for it.",
    on: ['blocks'],
    matches: (node, read) =>
      read.ifBefore(node) !== undefined && is(read.sole(node), read.kinds.ifs[0] ?? ''),
  },
  'identical-branches': {
    advice: true,
    why: 'Both branches do the same thing, so the test decides nothing.',
    better: 'Keep one, or mend the one that was meant to differ.',
    on: ['ifs', 'ternaries'],
    matches(node, read) {
      const no = read.statements(read.no(is(node, ...read.kinds.ifs) ? read.testingIf(node) : node))
      const yes = read.statements(no[0] && read.yes(node))
      return (
        no.length > 0 && yes.length === no.length && no.every((statement, at) => isTwin(statement, yes[at]))
      )
    },
    // Comments tell the cases apart.
    advises: (node) => !node.subtree.some((part) => part.isComment),
  },
  'empty-branch': {
    advice: true,
    why: 'This branch does nothing, and does not say why.',
    better: 'Remove it, and turn the condition around if the other branch does the work.',
    on: ['blocks'],
    matches: (node, read) =>
      is(read.outermostWrapper(node).parent, ...read.kinds.ifs) && node.named.length === 0,
    advises(node, read) {
      const owner = read.outermostWrapper(node).parent
      // The head may be there for its effect, and a pattern cannot be turned around.
      const isOnlyHead = !read.no(owner) && textMatches(read.condition(owner), /\(/)
      return read.ifBefore(node) !== undefined || (read.testingIf(owner) !== undefined && !isOnlyHead)
    },
  },
  'branches-assigning-one-target': {
    advice: false,
    why: 'Two statements and a branch choose one value.',
    better: 'Assign once, from a conditional expression.',
    on: ['ifs'],
    matches(node, read) {
      const targetIn = (branch: MaybeNode): MaybeNode => read.assigned(read.sole(branch))[0]
      const target = targetIn(read.no(node))
      return target !== undefined && !read.ifBefore(node) && same(target, targetIn(read.yes(node)))
    },
  },
  'else-after-exit': {
    advice: false,
    why: 'The first branch always leaves, so the `else` only adds nesting.',
    better: 'Drop the `else`, and move its body out.',
    on: ['blocks'],
    matches(node, read) {
      const owner = read.testingIf(read.ifBefore(node))
      return owner !== undefined && !read.ifBefore(owner) && leaves(read.yes(owner), read)
    },
    focus: firstLineOf,
  },
} satisfies Record<string, Pattern>

const leaves = (branch: MaybeNode, read: Reader): boolean =>
  read.jump(read.statements(branch).at(-1)) !== undefined

/** A comment between two conditions is a reason to keep them apart. */
const hasCommentBefore = (inner: SyntaxNode, outer: SyntaxNode): boolean =>
  outer.tree.nodes.slice(outer.index, inner.index).some((part) => part.isComment)

/** In C and C#, `#if` and its kin are blanked before parsing, so an empty line at a block's start may be one. */
export const spansBlankedLines = (node: SyntaxNode): boolean => /^[^{]*\{[ \t]*\n\n/.test(node.text)
