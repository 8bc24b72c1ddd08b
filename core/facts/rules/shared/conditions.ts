import { is, same, textMatches, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled } from '../rule.ts'
import { areOppositeBooleans, isBoolean, parts, type Pattern, type Reader } from './reader.ts'

const SIZE_CALL = /(\.|->)((len|size|length)\(\)|size|length)$/

export const conditionPatterns = {
  'comparison-to-boolean': {
    advice: true,
    why: 'A boolean is already its own test.',
    better: 'Write `ready` or `!ready`.',
    on: ['binaries'],
    matches: (node, read) => read.operands(node, '==', '!=').some(isBoolean),
  },
  'if-returning-booleans': {
    advice: true,
    why: 'The two results spell out the value of the condition.',
    better: 'Give back the condition itself, or its negation.',
    on: ['ifs'],
    matches: (node, read) =>
      read.testingIf(node) !== undefined && !read.ifBefore(node) && yieldsItsTest(node, read),
  },
  'if-assigning-booleans': {
    advice: true,
    why: 'The two branches copy the value of the condition into a variable.',
    better: 'Assign the condition.',
    on: ['ifs'],
    matches(node, read) {
      const [target, value] = read.assigned(read.sole(read.no(read.testingIf(node))))
      const [firstTarget, firstValue] = read.assigned(target && read.sole(read.yes(node)))
      return areOppositeBooleans(firstValue, value) && same(firstTarget, target)
    },
  },
  'ternary-yielding-booleans': {
    advice: true,
    why: 'The ternary turns a test into the answer that the test already gave.',
    better: 'Use the test, or its negation.',
    on: ['ternaries'],
    matches: (node, read) => areOppositeBooleans(read.yes(node), read.no(node)),
  },
  'ternary-repeating-its-test': {
    advice: true,
    why: 'The value is written twice: once to test it and once to use it.',
    better: "Use the language's operator for a fallback: `??`, `?:` or `||`.",
    on: ['ternaries'],
    matches(node, read) {
      const test = read.condition(node)
      return same(read.notNull(test) ?? test, read.yes(node)) && !textMatches(read.yes(node), /\(/)
    },
  },
  'negated-equality': {
    advice: true,
    why: 'The reader has to turn the comparison around in their head.',
    better: 'Use the opposite operator.',
    on: ['negations'],
    matches: (node, read) =>
      is(node.children[0], '!') &&
      read.operands(read.bare(parts(node)[0]), '==', '!=', '===', '!==').length > 0,
  },
  'size-compared-with-zero': {
    advice: false,
    why: 'The code counts the items to ask whether there are any.',
    better: 'Ask the collection whether it is empty.',
    on: ['binaries'],
    matches(node, read) {
      const [size, zero] = read.operands(node, '==', '!=', '>')
      return isSpelled(zero, '0') && textMatches(size, SIZE_CALL)
    },
  },
  'presence-test-before-type-test': {
    advice: true,
    why: 'The type test already fails for null.',
    better: 'Keep only the type test.',
    on: ['binaries'],
    matches(node, read) {
      const [first, second] = read.operands(node, '&&')
      const [subject, keyword, type] = second?.children ?? []
      return (
        is(keyword, 'instanceof', 'is') &&
        same(read.notNull(first), subject) &&
        !textMatches(type, /\b(not|null|var)\b/)
      )
    },
  },
} satisfies Record<string, Pattern>

function yieldsItsTest(node: SyntaxNode, read: Reader): boolean {
  const [yes, no] = [read.sole(read.yes(node)), read.no(node)]
  if (no) return areOppositeBooleans(read.result(yes), read.result(read.sole(no)))
  // The last of a row of guards keeps the row even.
  const endsRow = is(read.before(node), ...read.kinds.ifs)
  return !endsRow && areOppositeBooleans(read.returned(yes), read.result(read.after(node)))
}

/** Where any value can be tested, spelling out `true` and `false` is how a value becomes a boolean. */
export const convertsToBoolean =
  (read: Reader) =>
  (node: SyntaxNode): boolean =>
    !read.givesBoolean(read.condition(node))
