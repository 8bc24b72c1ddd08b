import { is, ofKind, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { narrowsType } from './match/cautions.ts'
import {
  armsOf,
  calleeOf,
  comparedWithNullish,
  EQUAL,
  hasOperator,
  isPure,
  operandOf,
  operands,
  ORDERING,
  passedTo,
  UNEQUAL,
  userOf,
} from './match/expressions.ts'
import { conditionOf } from './match/statements.ts'

const MIN_CHAIN_LENGTH = 4

export const conditionRules: Rule[] = [
  {
    id: 'ternary-with-equal-arms',
    advice: true,
    why: 'Both arms are the same, so the test decides nothing.',
    better: 'Use the value, or mend the arm that was meant to differ.',
    flags: ['const gap = wide ? base + 1 : base + 1'],
    allows: ['const gap = wide ? base + 1 : base - 1'],
    spares: [
      "const row = typeof id === 'string' ? find(id) : find(id)",
      'const next = step() ? state : state',
    ],
    on: ['ternary_expression'],
    matches: (node) => same(...armsOf(node)),
    advises: (node) => isPure(conditionOf(node)) && !narrowsType(conditionOf(node)),
  },
  {
    id: 'ternary-repeating-its-test',
    advice: true,
    why: 'The value is written twice: once to test it and once to use it.',
    better: 'Write `name || other`, or `name ?? other`.',
    flags: [
      'const a = name ? name : other',
      'const a = name != null ? name : other',
      'const a = name == null ? other : name',
    ],
    allows: [
      'const a = name ? name.first : other',
      'const a = name !== undefined ? name : other',
      'const a = next() ? next() : other',
    ],
    on: ['ternary_expression'],
    matches(node) {
      const test = conditionOf(node)
      const [yes, no] = armsOf(node)
      if (same(comparedWithNullish(test, '!=') ?? test, yes)) return isPure(yes)
      return same(comparedWithNullish(test, '==') ?? operandOf(test, '!'), no) && isPure(no)
    },
  },
  {
    id: 'hand-rolled-min-or-max',
    advice: false,
    why: 'The ternary picks the smaller or the larger of two values without saying so. Strings and dates do need it.',
    better: 'For numbers, use `Math.min` or `Math.max`.',
    flags: ['const top = a > b ? a : b', 'const floor = size < 0 ? 0 : size'],
    allows: ['const top = a.size > b.size ? a : b'],
    on: ['ternary_expression'],
    matches(node) {
      const [left, right] = operands(conditionOf(node), ...ORDERING)
      const [yes, no] = armsOf(node)
      return (same(left, yes) && same(right, no)) || (same(left, no) && same(right, yes))
    },
  },
  {
    id: 'repeated-operand',
    advice: true,
    why: 'The second operand repeats the first, and cannot change the result.',
    better: 'Keep one, or mend the one that was meant to differ.',
    flags: ['if (user.active && user.active) run()', 'const id = given ?? a.id ?? a.id'],
    allows: ['if (user.active && user.known) run()', 'if (skip() && skip()) run()'],
    on: ['binary_expression'],
    matches(node) {
      const [first, second] = lastTwo(node, '&&', '||', '??')
      return same(first, second) && isPure(second)
    },
  },
  {
    id: 'null-and-undefined-tests',
    advice: false,
    why: 'Two tests ask one question: whether the value is missing.',
    better: 'Use `??`, `?.` or `value == null`.',
    flags: ['if (id === null || id === undefined) stop()', 'if (ok && id !== undefined && id !== null) go()'],
    allows: ['if (id === null || name === undefined) stop()'],
    on: ['binary_expression'],
    matches(node) {
      const operators = hasOperator(node, '||') ? EQUAL : UNEQUAL
      const [first, second] = lastTwo(node, '&&', '||').map((test) => comparedWithNullish(test, ...operators))
      return same(first, second)
    },
  },
  {
    id: 'presence-test-before-type-test',
    advice: true,
    why: 'The type test already fails for a missing value.',
    better: 'Keep only the type test.',
    flags: [
      'if (rows && Array.isArray(rows)) show(rows)',
      "if (id !== undefined && typeof id === 'string') go()",
      'if (error && error instanceof Error) log(error)',
    ],
    allows: ["if (id && typeof id === 'string') go()", "if (body !== null && typeof body === 'object') go()"],
    on: ['binary_expression'],
    matches(node) {
      const [first, second] = lastTwo(node, '&&')
      const present = comparedWithNullish(first, ...UNEQUAL)
      const object = passedTo(second, 'Array.isArray') ?? operands(second, 'instanceof')[0]
      return same(present ?? first, object) || same(present, testedAsPrimitive(second))
    },
  },
  {
    id: 'guard-before-access',
    advice: false,
    why: 'The path is written once to check it and again to follow it.',
    better: 'Use optional chaining: `user?.name`.',
    flags: ['const name = user && user.name', 'done && done()', 'const name = user ? user.name : undefined'],
    allows: ['const name = user && other.name', 'const big = user && user.age > 9'],
    on: ['binary_expression', 'ternary_expression'],
    matches(node) {
      const [yes, no] = armsOf(node)
      const [guard, access] = is(no, 'undefined') ? [conditionOf(node), yes] : lastTwo(node, '&&')
      const callee = calleeOf(access)
      return (
        same(guard, callee) ||
        same(guard, ofKind(callee ?? access, 'member_expression', 'subscript_expression')?.child('object'))
      )
    },
  },
  {
    id: 'long-equality-chain',
    advice: false,
    why: 'One value is named four times or more to be compared with a list.',
    better: 'Name the list, and ask `KINDS.includes(kind)`.',
    flags: ["if (kind === 'a' || kind === 'b' || kind === 'c' || kind === 'd') go()"],
    allows: [
      "if (kind === 'a' || kind === 'b' || kind === 'c') go()",
      'if (a === 1 || b === 1 || c === 1 || d === 1) go()',
    ],
    on: ['binary_expression'],
    matches: (node) => isEqualityChain(node, '||', EQUAL) || isEqualityChain(node, '&&', UNEQUAL),
  },
]

/** The operands on either side of this operator: `b` and `c` of `a && b && c`. */
function lastTwo(node: SyntaxNode, ...operators: string[]): MaybeNode[] {
  const [left, right] = operands(node, ...operators)
  if (!right) return []
  const operator = node.child('operator')?.kind ?? ''
  return [operands(left, operator)[1] ?? left, right]
}

function testedAsPrimitive(test: MaybeNode): MaybeNode {
  const [left, type] = operands(test, ...EQUAL)
  const admitsMissing = isSpelled(type?.named[0], 'object', 'undefined')
  return is(type, 'string') && !admitsMissing ? operandOf(left, 'typeof') : undefined
}

function isEqualityChain(node: SyntaxNode, joiner: string, comparisons: string[]): boolean {
  if (!hasOperator(node, joiner) || operands(userOf(node), joiner).length > 0) return false
  const subjects: MaybeNode[] = []
  let rest: MaybeNode = node
  while (rest && subjects.length < MIN_CHAIN_LENGTH) {
    const [left, right] = operands(rest, joiner)
    subjects.push(operands(right ?? rest, ...comparisons)[0])
    rest = left
  }
  return subjects.length === MIN_CHAIN_LENGTH && subjects.every((subject) => same(subject, subjects[0]))
}
