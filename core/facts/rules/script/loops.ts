import { is, ofKind, only, same, textMatches, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { hasNoComment } from './match/cautions.ts'
import {
  areOppositeBooleans,
  calleeOf,
  callTo,
  hasOperator,
  isEmptyLiteral,
  isFreeOf,
  isItemOf,
  isNullish,
  isUseOf,
  operands,
  ownerOf,
  passedTo,
  receiverOf,
  soleArgument,
} from './match/expressions.ts'
import { FUNCTIONS } from './match/functions.ts'
import { initialValueOf, knownValues } from './match/known-values.ts'
import {
  after,
  before,
  bodyOf,
  conditionOf,
  declared,
  expressionOf,
  plainIf,
  returned,
  soleStatement,
  thenOf,
  type Binding,
} from './match/statements.ts'
import { ARRAY, STRING } from './match/value-sets.ts'

export const loopRules: Rule[] = [
  {
    id: 'loop-that-only-pushes',
    advice: true,
    why: 'An empty list, a loop and a push spell out one transformation.',
    better: 'Use `map`, `filter`, `flatMap` or `Array.from`.',
    flags: [
      'const ids = []; for (const row of rows) { ids.push(row.id) }',
      'const open = []; rows.forEach((row) => { if (row.open) open.push(row) })',
    ],
    allows: [
      'const ids = []; for (const row of rows) { check(row); ids.push(row.id) }',
      'const all = []; for (const url of urls) all.push(await load(url))',
      'const set = []; for (const id of ids) if (!set.includes(id)) set.push(id)',
    ],
    spares: [
      'const ids = []; for (const row of rows) if (row.id) ids.push(row.id)',
      'const ids = []; for (const row of table.values()) ids.push(row.id)',
    ],
    on: ['for_in_statement', 'expression_statement'],
    matches(node) {
      const list = receiverOf(stepOf(node), 'push')
      const { target, value } = declared(list && before(node))
      return same(list, target) && isEmptyLiteral(value, 'array') && onlyFeeds(node, list)
    },
    advises: (node) => hasNoComment(node) && !mayBeOtherIterable(node) && !filtersAndMaps(node),
  },
  {
    id: 'loop-that-only-fills-a-set',
    advice: false,
    why: 'The constructor can take the members.',
    better: 'Write `new Set(rows.map((row) => row.id))`.',
    flags: ['const ids = new Set(); for (const row of rows) ids.add(row.id)'],
    allows: ['const ids = new Set(known); for (const row of rows) ids.add(row.id)'],
    on: ['for_in_statement', 'expression_statement'],
    matches(node) {
      const set = receiverOf(stepOf(node), 'add')
      const { target, value } = declared(set && before(node))
      return (
        same(set, target) && isSpelled(calleeOf(value), 'Set') && !soleArgument(value) && onlyFeeds(node, set)
      )
    },
  },
  {
    id: 'loop-that-only-sums',
    advice: false,
    why: 'A variable and a loop spell out a sum or a count.',
    better: 'Use `reduce`, `filter(…).length`, or a shared `sum`.',
    flags: [
      'let total = 0; for (const row of rows) total += row.size',
      'let open = 0; for (const row of rows) if (row.open) open++',
    ],
    allows: ['let total = 0; for (const row of rows) { show(row); total += row.size }'],
    on: ['for_in_statement', 'expression_statement'],
    matches(node) {
      const step = stepOf(node)
      if (!step || !hasOperator(step, '+=', '++')) return false
      const { target, value } = declared(before(node))
      return isSpelled(value, '0') && same(target, step.named[0]) && onlyFeeds(node, step.named[0])
    },
  },
  {
    id: 'loop-that-only-searches',
    advice: true,
    why: 'The loop and the return after it spell out a search that has a name.',
    better: 'Use `some`, `every` or `find`.',
    flags: [
      'function f(rows) { for (const row of rows) { if (row.open) return true } return false }',
      'function f(rows) { for (const row of rows) if (row.open) return row; return null }',
    ],
    allows: [
      'function f(rows) { for (const row of rows) if (row.open) return row.id; return 0 }',
      'async function f(urls) { for (const url of urls) if (await isUp(url)) return true; return false }',
    ],
    spares: [
      'function f(ids: Set<Id>) { for (const id of ids) if (id.open) return true; return false }',
      'function f(table) { for (const row of table.values()) if (row.open) return true; return false }',
    ],
    on: ['for_in_statement'],
    matches(node) {
      const found = returned(soleStatement(thenOf(plainIf(soleStatement(eachBody(node))))))
      const otherwise = returned(found && after(node))
      const isSearch =
        areOppositeBooleans(found, otherwise) || (isNullish(otherwise) && same(found, node.child('left')))
      return isSearch && isFreeOf(node, pauses)
    },
    advises: (node) => hasNoComment(node) && !mayBeOtherIterable(node),
  },
  {
    id: 'index-only-fetching-items',
    advice: true,
    why: 'The counter is used for nothing but to fetch each item.',
    better: 'Write `for (const row of rows)`.',
    flags: ['for (let i = 0; i < rows.length; i++) { const row = rows[i]; show(row) }'],
    allows: [
      'for (let i = 0; i < rows.length; i++) { const row = rows[i]; show(row, i) }',
      'for (let i = 1; i < rows.length; i++) { const row = rows[i]; show(row) }',
    ],
    spares: ['for (let i = 0; i < text.length; i++) { const char = text[i]; show(char) }'],
    on: ['lexical_declaration'],
    matches(node) {
      const loop = ofKind(ofKind(node.parent, 'statement_block')?.parent, 'for_statement')
      if (!loop || before(node) || !hasOperator(loop.child('increment'), '++')) return false
      const { target: index, value: start } = declared(loop.child('initializer'))
      const list = ownerOf(operands(conditionOf(loop), '<')[1], 'length')
      return (
        isSpelled(start, '0') &&
        isItemOf(declared(node).value, list, index) &&
        isFreeOf(bodyOf(loop), (part) => isUseOf(part, index) && !node.contains(part))
      )
    },
    advises: (node) => !isText(declared(node)),
  },
  {
    id: 'keys-loop-fetching-values',
    advice: false,
    why: 'The loop asks for the keys, and then looks each value up.',
    better: 'Loop over `Object.entries(table)`.',
    flags: ['for (const key of Object.keys(table)) { const value = table[key]; show(key, value) }'],
    allows: ['for (const key of Object.keys(table)) { const value = other[key]; show(value) }'],
    on: ['lexical_declaration'],
    matches(node) {
      const loop = ofKind(node.parent?.parent, 'for_in_statement')
      return (
        loop !== undefined &&
        isItemOf(declared(node).value, passedTo(loop.child('right'), 'Object.keys'), loop.child('left'))
      )
    },
  },
  {
    id: 'entries-with-one-half-unused',
    advice: true,
    why: 'The loop asks for pairs, and throws half of each away.',
    better: 'Loop over the `keys` or the `values`.',
    flags: [
      'for (const [, size] of Object.entries(sizes)) show(size)',
      'for (const [name] of sizes.entries()) show(name)',
    ],
    allows: [
      'for (const [name, size] of Object.entries(sizes)) show(name, size)',
      'for (const [first] of pairs) show(first)',
    ],
    on: ['array_pattern'],
    matches(node) {
      const source = ofKind(node.parent, 'for_in_statement')?.child('right')
      const isEntries = callTo(source, 'Object.entries') ?? receiverOf(source, 'entries')
      return isEntries !== undefined && is(only(node.named.filter((name) => name.text !== '_')), 'identifier')
    },
  },
  {
    id: 'length-guard-around-loop',
    advice: true,
    why: 'A loop over an empty list already does nothing.',
    better: 'Remove the `if`.',
    flags: [
      'if (rows.length > 0) { for (const row of rows) show(row) }',
      'if (rows.length) rows.forEach(show)',
    ],
    allows: [
      'if (rows.length > 0) { heading(); rows.forEach(show) }',
      'if (rows?.length) rows.forEach(show)',
    ],
    on: ['parenthesized_expression'],
    matches(node) {
      const guard = node.field === 'condition' ? plainIf(node.parent) : undefined
      const [left, right] = operands(conditionOf(guard), '>', '!==')
      const length = isSpelled(right, '0') ? left : conditionOf(guard)
      const list = ownerOf(length, 'length', 'size')
      return (
        list !== undefined &&
        same(list, loopedOver(soleStatement(thenOf(guard)))) &&
        isFreeOf(length, (part) => is(part, 'optional_chain'))
      )
    },
  },
  {
    id: 'map-result-unused',
    advice: true,
    why: 'A list is built and thrown away.',
    better: 'Use `forEach` or `for…of`.',
    flags: ['rows.map((row) => show(row))'],
    allows: ['const shown = rows.map((row) => show(row))'],
    on: ['property_identifier'],
    matches(node) {
      const call = node.text === 'map' ? node.parent?.parent : undefined
      return (
        is(call?.parent, 'expression_statement') &&
        calleeOf(call) === node.parent &&
        is(soleArgument(call), ...FUNCTIONS)
      )
    },
  },
  {
    id: 'back-to-back-pushes',
    advice: false,
    why: 'One call of `push` takes any number of items.',
    better: 'Push them together, or start the list with them.',
    flags: ["lines.push('a'); lines.push('b')"],
    allows: ["lines.push('a'); words.push('b')"],
    on: ['expression_statement'],
    matches(node) {
      const list = receiverOf(expressionOf(node), 'push')
      return list !== undefined && same(list, receiverOf(expressionOf(before(node)), 'push'))
    },
  },
]

/** The list of a `for…of` or a `forEach` statement. */
function loopedOver(loop: MaybeNode): MaybeNode {
  if (loop?.kind === 'for_in_statement') return hasOperator(loop, 'of') ? loop.child('right') : undefined
  return receiverOf(expressionOf(loop), 'forEach')
}

function eachBody(loop: SyntaxNode): MaybeNode {
  if (!loopedOver(loop)) return undefined
  return bodyOf(loop) ?? bodyOf(soleArgument(expressionOf(loop)))
}

/** The one expression that a loop evaluates for each item, or for each that passes one test. */
function stepOf(loop: SyntaxNode): MaybeNode {
  const statement = soleStatement(eachBody(loop))
  const step = plainIf(statement) ? soleStatement(thenOf(statement)) : statement
  return expressionOf(step) ?? step
}

/** Sets, maps and iterators lack the methods of a list. */
function mayBeOtherIterable(loop: SyntaxNode): boolean {
  const source = loopedOver(loop)
  if (!source || isSpelled(calleeOf(source)?.child('object'), 'Object')) return false
  const values = knownValues(source)
  return (
    (values & ARRAY) === 0 ||
    is(initialValueOf(source), 'new_expression') ||
    is(loop.child('left'), 'array_pattern') ||
    receiverOf(source, 'keys', 'values', 'entries', 'matchAll', 'querySelectorAll') !== undefined
  )
}

/** As two steps, `map` would lose what the test told the type checker. */
const filtersAndMaps = (loop: SyntaxNode): boolean =>
  plainIf(soleStatement(eachBody(loop))) !== undefined && !is(soleArgument(stepOf(loop)), 'identifier')

/** `for…of` reads text by code point, and an index by code unit. */
const isText = ({ target, value }: Binding): boolean =>
  textMatches(target, /^(?:c|ch|char|character|letter)$/) || knownValues(value?.child('object')) === STRING

const pauses = (part: SyntaxNode): boolean => is(part, 'await', 'yield')

/** Whether a callback could do the loop's work: it never pauses, and never reads what it has gathered. */
const onlyFeeds = (loop: SyntaxNode, gatherer: MaybeNode): boolean =>
  isFreeOf(loop, (part) => pauses(part) || (part !== gatherer && isUseOf(part, gatherer)))
