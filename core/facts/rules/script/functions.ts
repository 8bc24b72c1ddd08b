import { is, ofKind } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { hasNoComment } from './match/cautions.ts'
import { argumentsOf, bare, calleeOf, callTo, parts, sameLists } from './match/expressions.ts'
import { forwardedTo, isAsync, methodTaking, parametersOf, resultOf } from './match/functions.ts'
import { bodyOf, expressionOf, soleStatement, statementsOf } from './match/statements.ts'

export const functionRules: Rule[] = [
  {
    id: 'callback-that-only-forwards',
    advice: false,
    why: 'The arrow hands its arguments straight on. It is needed where the function must not get further ones, such as the index.',
    better: 'Pass the function itself: `rows.map(format)`.',
    flags: ['const texts = rows.map((row) => format(row))'],
    allows: [
      'const texts = rows.map((row) => format(row, 2))',
      'const known = rows.filter((row) => seen.has(row))',
      'const set = rows.filter((row): row is Row => Boolean(row))',
      'await new Promise((resolve) => setTimeout(resolve))',
    ],
    on: ['arrow_function'],
    matches: (node) =>
      methodTaking(node) !== undefined &&
      !isAsync(node) &&
      !node.child('return_type') &&
      is(forwardedTo(node), 'identifier'),
  },
  {
    id: 'arrow-block-that-only-returns',
    advice: false,
    why: 'Braces and a `return` surround a single line.',
    better: 'Write `(row) => row.id`.',
    flags: ['const ids = rows.map((row) => { return row.id })'],
    allows: ['const ids = rows.map((row) => { check(row); return row.id })'],
    on: ['return_statement'],
    matches: ({ parent, startLine, endLine, previous, next }) =>
      startLine === endLine && is(parent?.parent, 'arrow_function') && is(previous, '{') && is(next, '}'),
  },
  {
    id: 'expression-called-at-once',
    advice: true,
    why: 'The function is called where it is made, and only returns one expression.',
    better: 'Write the expression.',
    flags: ['const size = (() => width * height)()', 'const size = (() => { return measure() })()'],
    allows: [
      'const size = (async () => await measure())()',
      'const size = (() => { check(); return measure() })()',
    ],
    on: ['call_expression'],
    matches(node) {
      const callee = ofKind(bare(calleeOf(node)), 'arrow_function')
      return resultOf(callee) !== undefined && !isAsync(callee) && parametersOf(callee).length === 0
    },
  },
  {
    id: 'constructor-that-adds-nothing',
    advice: true,
    why: 'A class with no constructor behaves the same.',
    better: 'Remove the constructor.',
    flags: [
      'class Shelf { constructor() {} }',
      'class Shelf extends Box { constructor(size) { super(size) } }',
    ],
    allows: [
      'class Shelf { private constructor() {} }',
      'class Shelf { constructor(readonly size) {} }',
      'class Shelf extends Box { constructor(private size) { super(size) } }',
      'class Shelf extends Box { constructor() { super(9) } }',
    ],
    spares: ['class Shelf { constructor() { /* The loader needs one. */ } }'],
    on: ['method_definition'],
    matches(node) {
      // A modifier would come before the name, and changes who may construct the class.
      if (!isSpelled(node.children[0], 'constructor')) return false
      const parameters = parts(node.child('parameters'))
      if (parameters.length === 0) return statementsOf(bodyOf(node)).length === 0
      const call = callTo(expressionOf(soleStatement(bodyOf(node))), 'super')
      return (
        sameLists(parametersOf(node), argumentsOf(call)) &&
        parameters.every((parameter) => parameter.children.length <= 1)
      )
    },
    advises: hasNoComment,
  },
]
