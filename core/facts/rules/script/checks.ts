import type { Span } from '../../../model/span.ts'
import { is, ofKind, same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing, isSpelled, type Rule } from '../rule.ts'
import { declarationOf } from './match/bindings.ts'
import {
  argumentsOf,
  calledName,
  calleeOf,
  callTo,
  isFreeOf,
  operandOf,
  operands,
  ownerOf,
  parts,
  soleArgument,
  userOf,
} from './match/expressions.ts'
import { FUNCTIONS, nameOf } from './match/functions.ts'
import { settledByGuard } from './match/guards.ts'
import { knownValues, valuesByOrigin, valuesByType } from './match/known-values.ts'
import { hasReason } from './match/reasons.ts'
import {
  bodyOf,
  conditionOf,
  endsInJump,
  expressionOf,
  plainIf,
  soleStatement,
  statementsOf,
  thenOf,
  thrown,
} from './match/statements.ts'
import { ARRAY, settles, STRING, TESTING_KINDS, testsBy } from './match/value-sets.ts'

export const checkRules: Rule[] = [
  {
    id: 'check-settled-by-value',
    advice: true,
    reviewOnly: true,
    why: 'The way the value was made already gives the answer, so the test or the fallback does nothing.',
    better: 'Remove it. If you meant to ask whether a list is empty, test its `length`.',
    flags: [
      'const rows = []; if (rows === null) stop()',
      'const cache = new Map(); if (!cache) stop()',
      "const name = `${a}`; if (typeof name === 'string') greet(name)",
      'const names = Object.keys(table); if (Array.isArray(names)) show(names)',
      'const open = rows.filter(isOpen) || []',
      'const rows = given ?? []; show(rows?.length)',
      'const size = Number(text) ?? 0',
    ],
    allows: [
      'let rows = []; rows = load(); if (!rows) stop()',
      'const open = rows?.filter(isOpen) ?? []',
      'const name = text.trim(); if (!name) stop()',
      'const DEBUG = false; if (DEBUG) trace()',
      'const rows = []; function show(rows) { if (!rows) stop() }',
      'const { rows } = { rows: load() }; if (!rows) stop()',
      'if (cache) use(cache); var cache = {}',
      'const rows = ready && []',
    ],
    on: TESTING_KINDS,
    matches: (node) => settledByValue(node) !== undefined,
    focus: (node) => linesOfCheck(node, settledByValue(node)),
  },
  {
    id: 'check-settled-by-type',
    advice: true,
    reviewOnly: true,
    why: 'The declared type already rules this out. Either the test is dead or the type is wrong.',
    better: 'Remove the test. If the value really can be something else, say so in its type.',
    flags: [
      "function greet(name: string) { if (name === null || name === undefined) return ''; return name }",
      "function double(size: number) { if (typeof size !== 'number') return 0; return size * 2 }",
      'function count(rows: Row[]) { if (!rows) return 0; return rows.length }',
      'function count(rows: Row[]) { return rows?.length }',
      'interface User { name: string }\nconst nameOf = (user: User) => user?.name',
    ],
    allows: [
      'function count(rows?: Row[]) { return rows?.length }',
      'function count(rows: Row[] | null) { return rows?.length }',
      'function greet(name: string) { if (!name) return }',
      'function first<T>(item: T) { return item ?? other }',
      'type User = Person | null\nconst nameOf = (user: User) => user?.name',
      'const names = JSON.parse(text).map((row: { name: string }) => row?.name)',
      "export function open(path: string) { if (typeof path !== 'string') throw new TypeError('No path') }",
      'function count(rows: Row[]) {\n  // Callers in JavaScript may pass nothing.\n  if (!rows) return 0\n}',
    ],
    on: TESTING_KINDS,
    matches: (node) => settledByType(node) !== undefined && !isDeliberate(node),
    focus: (node) => linesOfCheck(node, settledByType(node)),
  },
  {
    id: 'condition-tested-again',
    advice: true,
    reviewOnly: true,
    why: 'An earlier condition has given the answer, and the value has not changed since.',
    better: 'Remove the second test, or mend it if it was meant to ask something else.',
    flags: [
      'function f(user) { if (!user) return; if (user) greet(user) }',
      'function f(user) { if (!user) return; return user?.name }',
      'function f(user) { if (user) { log(); if (user !== null) greet(user) } }',
      "function f(id) { if (typeof id !== 'string') throw error; return id ?? '' }",
      'function f(a, b) { if (a === b) one(); else if (a !== b) two() }',
      'function f(job) { if (job.size > 0) { if (job.size > 0) run(); end() } }',
    ],
    allows: [
      'function f(user) { if (!user) return; user = reload(); if (user) greet(user) }',
      'async function f(job) { if (job.stopped) return; await step(); if (job.stopped) return }',
      'function f(job) { if (!job.open) return; for (;;) { if (!job.open) break; step() } }',
      'function f(user) { if (user === null) return; if (user) greet(user) }',
      'function f(user) { if (!user) log(); if (user) greet(user) }',
      'function f(a, b) { if (a && b) return; if (a) run() }',
      'function f(user) { if (!user) return; { const user = next(); if (user) greet(user) } }',
    ],
    on: TESTING_KINDS,
    matches: (node) => settledByGuard(node) !== undefined && !settledByValue(node) && !settledByType(node),
    focus: (node) => linesOfCheck(node, settledByGuard(node)),
  },
  {
    id: 'constant-condition',
    advice: true,
    reviewOnly: true,
    why: 'This test has the same answer every time: it is a literal, or asks whether a length is negative.',
    better: 'Remove it, or mend it: `rows.length > 0`.',
    flags: ['if (rows.length >= 0) show(rows)', 'if (rows.length < 0) stop()', 'if (true) run()'],
    allows: ['if (rows.length > 0) show(rows)', 'if (rows?.length >= 0) show(rows)', 'while (true) run()'],
    on: ['binary_expression', 'true', 'false'],
    matches(node) {
      if (node.kind !== 'binary_expression') return conditionOf(ofKind(userOf(node), 'if_statement')) === node
      const [length, limit] = operands(node, ...(isSpelled(node.child('right'), '-1') ? ['>'] : ['>=', '<']))
      return (
        isSpelled(limit, '0', '-1') &&
        ownerOf(length, 'length') !== undefined &&
        isFreeOf(length, (part) => is(part, 'optional_chain', '?.'))
      )
    },
  },
  {
    id: 'exists-test-before-safe-call',
    advice: true,
    reviewOnly: true,
    why: 'With this option the call already does nothing when there is nothing to do.',
    better: 'Remove the test, and keep the call.',
    flags: [
      'if (!existsSync(folder)) mkdirSync(folder, { recursive: true })',
      'if (fs.existsSync(path)) { fs.rmSync(path, { force: true }) }',
    ],
    allows: [
      'if (!existsSync(folder)) mkdirSync(folder)',
      'if (!existsSync(file)) mkdirSync(folder, { recursive: true })',
    ],
    on: ['if_statement'],
    matches(node) {
      const test = conditionOf(plainIf(node))
      const [asked, action, option] = operandOf(test, '!')
        ? [operandOf(test, '!'), 'mkdirSync', 'recursive']
        : [test, 'rmSync', 'force']
      if (!isSpelled(calledName(asked), 'existsSync')) return false
      const call = expressionOf(soleStatement(thenOf(node)))
      const [path, options] = argumentsOf(call)
      const isSet = (entry: SyntaxNode): boolean =>
        isSpelled(entry.child('key'), option) && is(entry.child('value'), 'true')
      return (
        isSpelled(calledName(call), action) && same(path, soleArgument(asked)) && parts(options).some(isSet)
      )
    },
  },
  {
    id: 'try-around-safe-code',
    advice: true,
    reviewOnly: true,
    why: 'Nothing in the `try` can throw, so the `catch` never runs.',
    better: 'Keep the body, and remove the `try` and its `catch`.',
    flags: [
      'function add(a, b) { try { return a + b } catch (error) { report(error) } }',
      'function tidy(name: string) { try { return name.trim().toLowerCase() } catch { return name } }',
      'function half(size) { try { return Math.round(size / 2) } catch (error) { report(error) } }',
    ],
    allows: [
      'function f(user) { try { return user.name } catch (error) { report(error) } }',
      'function f() { try { return window } catch (error) { report(error) } }',
      'function f(a) { try { return `${a}` } catch (error) { report(error) } }',
      "function f(a) { try { return '' + a } catch (error) { report(error) } }",
      'async function f(job) { try { await job } catch (error) { report(error) } }',
    ],
    on: ['catch_clause'],
    matches: guardsSafeCode,
  },
]

const settledByValue = (node: SyntaxNode): MaybeNode =>
  testsBy(node).find((test) => settles(valuesByOrigin(test.subject), test))?.subject

const settledByType = (node: SyntaxNode): MaybeNode =>
  testsBy(node).find((test) => settles(valuesByType(test.subject), test))?.subject

const TAKES_OUTSIDE_DATA =
  /^(?:is|assert|check|ensure|parse|safe|sanitize|normalize|coerce|verify|on)(?![a-z])|[vV]alid/

/** Validators, listeners, callbacks and a `TypeError` are there for data and callers that no type checker has seen. */
function isDeliberate(test: SyntaxNode): boolean {
  const guard = is(test, 'if_statement') ? test : enclosing(test, 'if_statement', 'statement_block')
  const last = statementsOf(thenOf(guard)).at(-1)
  const owner = enclosing(declarationOf(settledByType(test)) ?? test, ...FUNCTIONS)
  return (
    callTo(thrown(last) ?? expressionOf(last), 'TypeError', 'die', 'invariant', 'assert') !== undefined ||
    is(owner?.parent, 'arguments') ||
    textMatches(nameOf(owner), TAKES_OUTSIDE_DATA) ||
    hasReason(test) ||
    checksShape(conditionOf(guard))
  )
}

/** `!id || typeof id !== 'string'` is how data from outside is checked. */
const checksShape = (condition: MaybeNode): boolean =>
  operands(condition, '||').length > 0 && !isFreeOf(condition, (part) => is(part, 'typeof', 'instanceof'))

/** All of a guard that does nothing but this test, and else the line on which the value is tested. */
function linesOfCheck(node: SyntaxNode, subject: MaybeNode): Span {
  const guard = plainIf(is(node, 'if_statement') ? node : userOf(node))
  const isWhole = guard !== undefined && endsInJump(thenOf(guard)) && statementsOf(thenOf(guard)).length <= 2
  const { endLine } = subject ?? node
  return isWhole && !operands(node, '&&', '||')[0] ? guard : { startLine: endLine, endLine }
}

const SAFE_KINDS = new Set(
  `statement_block return_statement expression_statement if_statement else_clause lexical_declaration variable_declarator
  parenthesized_expression binary_expression unary_expression ternary_expression assignment_expression update_expression
  augmented_assignment_expression array object pair arguments property_identifier shorthand_property_identifier
  string string_fragment escape_sequence number true false null undefined comment type_annotation predefined_type`.split(
    /\s+/,
  ),
)
const SAFE_MEMBERS = ['length', 'trim', 'toLowerCase', 'toUpperCase', 'includes', 'slice', 'split', 'join']

export function guardsSafeCode(handler: SyntaxNode): boolean {
  const body = bodyOf(ofKind(handler.parent, 'try_statement'))
  return statementsOf(body).length > 0 && isFreeOf(body, (part) => !isSafe(part))
}

/** A name like `__VERSION__` may be declared, and yet be left to the bundler to define. */
function isSafe(part: SyntaxNode): boolean {
  if (!part.isNamed) return !is(part, 'in', 'instanceof', 'delete')
  if (part.kind === 'identifier')
    return isSpelled(part, 'Math') || (declarationOf(part) !== undefined && !part.text.startsWith('__'))
  if (part.kind === 'call_expression') return is(calleeOf(part), 'member_expression')
  if (part.kind === 'member_expression') return isSafeMember(part)
  // Joining an unknown value to text is a way to call its `toString`.
  return SAFE_KINDS.has(part.kind) && !operands(part, '+').some((side) => is(side, 'string'))
}

function isSafeMember(member: SyntaxNode): boolean {
  const owner = ownerOf(member, ...SAFE_MEMBERS)
  if (!owner) return isSpelled(member.child('object'), 'Math')
  return (knownValues(owner) & ~(STRING | ARRAY)) === 0
}
