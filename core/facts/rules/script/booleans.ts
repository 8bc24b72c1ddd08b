import { is, ofKind, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import type { Rule } from '../rule.ts'
import { hasNoComment } from './match/cautions.ts'
import {
  areOppositeBooleans,
  armsOf,
  EQUALITY,
  isBoolean,
  operandOf,
  operands,
  passedTo,
  userOf,
} from './match/expressions.ts'
import {
  after,
  assigned,
  before,
  conditionOf,
  elseOf,
  LOOPS,
  plainIf,
  returned,
  soleStatement,
  thenOf,
} from './match/statements.ts'

export const booleanRules: Rule[] = [
  {
    id: 'comparison-to-boolean',
    advice: false,
    why: 'A boolean is already its own test. The comparison matters only when the value may be something else.',
    better: 'Write `ready` or `!ready`.',
    flags: ['if (ready === true) start()', 'const off = false == enabled', 'if (done !== false) stop()'],
    allows: ['if (ready) start()', "if (answer === 'true') start()"],
    on: ['binary_expression'],
    matches: (node) => operands(node, ...EQUALITY).some((side) => is(side, 'true', 'false')),
  },
  {
    id: 'if-returning-booleans',
    advice: true,
    why: 'The two returns spell out the value of the condition.',
    better: 'Return the condition: `return age >= 18`, or `Boolean(value)` if it is not yet a boolean.',
    flags: [
      'function isAdult(age) { if (age >= 18) return true; return false }',
      'function isMinor(age) { if (age >= 18) { return false } else { return true } }',
    ],
    allows: [
      'function save(item) { if (item) { store(item); return true } return false }',
      'function hasZero(rows) { for (const row of rows) if (row === 0) return true; return false }',
    ],
    spares: ['function f(a) { if (a > 9) { /* Too big to cache. */ return false } return true }'],
    on: ['if_statement'],
    matches: (node) => returnsItsCondition(node) && !endsChecklist(node),
    advises: (node) => hasNoComment(node) && (elseOf(node) !== undefined || node.next === after(node)),
  },
  {
    id: 'last-guard-returning-booleans',
    advice: false,
    why: 'The last of a row of guards spells out its own condition, though it does keep the row even.',
    better: 'Return the last condition, or join them all with `||`.',
    flags: ['function f(a) { if (a.hidden) return true; if (a.empty) return true; return false }'],
    allows: ['function f(a) { if (a.hidden) return true; return a.empty }'],
    on: ['if_statement'],
    matches: (node) => returnsItsCondition(node) && endsChecklist(node),
  },
  {
    id: 'if-assigning-booleans',
    advice: true,
    why: 'The two branches copy the value of the condition into a variable.',
    better: 'Assign the condition: `open = count > 0`, or `Boolean(value)` if it is not yet a boolean.',
    flags: ['if (count > 0) { open = true } else { open = false }'],
    allows: ['if (count > 0) { open = true } else { closed = false }', 'if (count > 0) open = true'],
    spares: ['if (count > 0) { open = true } else { /* Nothing to show. */ open = false }'],
    on: ['if_statement'],
    matches(node) {
      const second = assigned(soleStatement(elseOf(node)))
      const first = assigned(second.target && soleStatement(thenOf(node)))
      return areOppositeBooleans(first.value, second.value) && same(first.target, second.target)
    },
    advises: hasNoComment,
  },
  {
    id: 'ternary-yielding-booleans',
    advice: true,
    why: 'The ternary turns a test into the answer that the test already gave.',
    better: 'Use the test, its negation, or `Boolean(value)`.',
    flags: ['const big = size > 9 ? true : false', 'const hidden = shown ? false : true'],
    allows: ['const big = known ? size > 9 : false'],
    on: ['ternary_expression'],
    matches: (node) => areOppositeBooleans(...armsOf(node)),
  },
  {
    id: 'ternary-with-boolean-arm',
    advice: false,
    why: 'Choosing between a test and a fixed boolean is what `&&` and `||` do.',
    better: 'Write `size > 0 && size < limit`.',
    flags: ['const fits = size > 0 ? size < limit : false', 'const ok = !limit ? true : size < limit'],
    allows: ['const label = size > 0 ? name : false'],
    on: ['ternary_expression'],
    matches: (node) => armsOf(node).some((arm) => is(arm, 'true', 'false')) && armsOf(node).some(isBoolean),
  },
  {
    id: 'boolean-cast-in-condition',
    advice: true,
    why: 'A condition is turned into a boolean anyway.',
    better: 'Test the value as it is: `if (name)`.',
    flags: [
      'if (!!name) greet()',
      'const label = Boolean(name) ? name : other',
      'const none = !Boolean(name)',
    ],
    allows: ['const named = !!name', 'const named = known ? Boolean(name) : other'],
    on: ['unary_expression', 'call_expression'],
    matches: (node) => castToBoolean(node) !== undefined && isTested(node),
  },
  {
    id: 'boolean-cast-of-comparison',
    advice: true,
    why: 'A comparison is a boolean before the cast.',
    better: 'Drop the cast.',
    flags: ['const any = Boolean(count > 0)', 'const same = !!(a === b)'],
    allows: ['const any = Boolean(count)', 'const both = !!(a && b)'],
    on: ['unary_expression', 'call_expression'],
    matches: (node) => isBoolean(castToBoolean(node)),
  },
  {
    id: 'negated-equality',
    advice: true,
    why: 'The reader has to turn the comparison around in their head.',
    better: 'Use the opposite operator: `a !== b`.',
    flags: ['if (!(a === b)) stop()'],
    allows: ['if (!(a > b)) stop()', 'if (!(a === b && c)) stop()'],
    on: ['unary_expression'],
    matches: (node) => operands(operandOf(node, '!'), ...EQUALITY).length > 0 && !operandOf(node.parent, '!'),
  },
]

const returnedBoolean = (body: MaybeNode): MaybeNode => ofKind(returned(soleStatement(body)), 'true', 'false')

function returnsItsCondition(node: SyntaxNode): boolean {
  const first = returnedBoolean(thenOf(node))
  return areOppositeBooleans(first, first && returnedBoolean(elseOf(node) ?? after(node)))
}

const endsChecklist = (node: SyntaxNode): boolean =>
  plainIf(node) !== undefined && returnedBoolean(thenOf(plainIf(before(node)))) !== undefined

const castToBoolean = (node: SyntaxNode): MaybeNode =>
  operandOf(operandOf(node, '!'), '!') ?? passedTo(node, 'Boolean')

function isTested(node: SyntaxNode): boolean {
  const user = ofKind(userOf(node), 'if_statement', 'ternary_expression', 'unary_expression', ...LOOPS)
  return conditionOf(user) === node || operandOf(user, '!') === node
}
