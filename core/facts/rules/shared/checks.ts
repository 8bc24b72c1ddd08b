/** Tests whose answer is known before they run. */
import type { Span } from '../../../model/span.ts'
import { is, ofKind, only, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled } from '../rule.ts'
import { isBoolean, isTwin, parts, type Pattern, type Reader } from './reader.ts'

const MAX_TEST_LENGTH = 120
const MAX_DECLARATION_LENGTH = 400

const SIZE = /^(?:len|count|strlen)\([^()]*\)$|[.>](?:len|size|length)\(\)$/
/** A call or an assignment can give another answer the second time. */
const MAY_CHANGE = /[\w>\]]\(|\+\+|--|[^=!<>]=[^=~]|<-/
const OPPOSITES: Record<string, string> = { '==': '!=', '!=': '==', '===': '!==', '!==': '===' }

const testOf = (node: SyntaxNode, read: Reader): Span => read.condition(node) ?? node

export const checkPatterns = {
  'check-settled-by-value': {
    advice: true,
    reviewOnly: true,
    why: 'The line before has just made this value, so it cannot be null.',
    better: 'Remove the test, and the branch that is never taken.',
    on: ['ifs'],
    matches(node, read) {
      const test = read.condition(read.testingIf(node))
      const tested = read.comparedWithNull(test, '==', '!=', '===', '!==') ?? read.negated(test) ?? test
      const [target, value] = isSmall(tested) ? boundBy(read.before(node), read) : []
      return isTwin(target, tested) && !textMatches(target, /[.>[]/) && read.isNeverNull(value)
    },
    focus: testOf,
  },
  'condition-tested-again': {
    advice: true,
    reviewOnly: true,
    why: 'The condition just before has given the answer, and nothing has changed since.',
    better: 'Remove the second test.',
    on: ['ifs'],
    matches(node, read) {
      const test = read.condition(read.testingIf(node))
      if (!test || !isSmall(test) || MAY_CHANGE.test(test.text)) return false
      const earlier = read.condition(settledBy(node, read))
      return isSmall(earlier) && (isTwin(earlier, test) || areOpposites(earlier, test, read))
    },
    focus: testOf,
  },
  'constant-condition': {
    advice: true,
    reviewOnly: true,
    why: 'This test has the same answer every time: it is a literal, or asks whether a length is negative.',
    better: 'Remove the test, or mend it.',
    on: ['ifs'],
    matches(node, read) {
      const test = read.condition(node)
      const [size, zero] = read.operands(test, '>=', '<')
      return isBoolean(test) || (isSpelled(zero, '0') && isSmall(size) && textMatches(size, SIZE))
    },
    focus: testOf,
  },
} satisfies Record<string, Pattern>

const isSmall = (node: MaybeNode): boolean => node !== undefined && node.end - node.start <= MAX_TEST_LENGTH

/** The name and the value of a statement that assigns or declares one variable. */
function boundBy(statement: MaybeNode, read: Reader): MaybeNode[] {
  if (!statement || statement.end - statement.start > MAX_DECLARATION_LENGTH) return []
  if (!is(statement, ...read.kinds.declarations, ...read.kinds.assignments)) return []
  const sign = only(statement.subtree.filter((node) => is(node, '=', ':=')))
  return [
    read.bare(ofKind(sign?.previous, 'pointer_declarator')?.child('declarator') ?? sign?.previous),
    read.bare(sign?.next),
  ]
}

/** The `if` that was the last thing to run before this one: as its owner, or as a guard that leaves. */
function settledBy(node: SyntaxNode, read: Reader): MaybeNode {
  const before = read.before(node)
  if (before) return read.jump(read.statements(read.yes(read.plainIf(before))).at(-1)) && before
  let owner = read.outermostWrapper(node).parent
  while (is(owner, ...read.kinds.blocks, ...read.kinds.wrappers)) owner = owner?.parent
  return ofKind(owner, ...read.kinds.ifs)
}

function areOpposites(a: MaybeNode, b: MaybeNode, read: Reader): boolean {
  if (isTwin(read.negated(a), b) || isTwin(a, read.negated(b))) return true
  const operator = OPPOSITES[a?.child('operator')?.kind ?? '']
  return (
    operator !== undefined &&
    read.operands(b, operator).length > 0 &&
    parts(a).every((side, at) => isTwin(side, parts(b)[at]))
  )
}
