import { is, ofKind, only, same, type MaybeNode, type SyntaxNode } from '../../syntax/node.ts'
import { enclosing, isSpelled, type Rule } from '../rule.ts'
import { hasNoComment, isOldSyntax } from './match/cautions.ts'
import {
  argumentsOf,
  bare,
  callTo,
  EQUALITY,
  isEmptyLiteral,
  isFreeOf,
  operands,
  ownerOf,
  parts,
  passedTo,
  receiverOf,
  soleArgument,
} from './match/expressions.ts'

const TAKE_ANY_ITERABLE = [
  'Set',
  'Map',
  'Array.from',
  'Object.fromEntries',
  'Promise.all',
  'Promise.allSettled',
]

export const collectionRules: Rule[] = [
  {
    id: 'json-round-trip',
    advice: false,
    why: 'Copying through text is slow, and silently changes dates, maps and `undefined`. Sometimes that is the aim.',
    better: 'Use `structuredClone(value)`, unless the value holds functions or proxies.',
    flags: ['const copy = JSON.parse(JSON.stringify(settings))'],
    allows: [
      'const settings = JSON.parse(text)',
      'const safe = JSON.parse(JSON.stringify(settings, hideSecrets))',
      'expect(JSON.parse(JSON.stringify(reply))).toEqual(wireForm)',
    ],
    on: ['call_expression'],
    matches: (node) =>
      passedTo(passedTo(node, 'JSON.parse'), 'JSON.stringify') !== undefined &&
      !callTo(enclosing(node, 'arguments')?.parent, 'expect'),
  },
  {
    id: 'filter-for-one-item',
    advice: true,
    why: 'Every match is gathered, where the first would do.',
    better: 'Use `find` or `some`.',
    flags: ['const first = rows.filter(isOpen)[0]', 'const any = rows.filter(isOpen).length > 0'],
    allows: ['const count = rows.filter(isOpen).length', 'const many = rows.filter(isOpen).length > 1'],
    spares: ["const any = links.filter('.open').length > 0"],
    on: ['subscript_expression', 'binary_expression'],
    matches(node) {
      const [length, zero] = operands(node, '>', ...EQUALITY)
      if (zero) return isSpelled(zero, '0') && isFiltered(ownerOf(length, 'length'))
      return isSpelled(node.child('index'), '0') && isFiltered(node.child('object'))
    },
    advises: (node) => !isOldSyntax(node) && isFreeOf(node, takesSelector),
  },
  {
    id: 'index-as-membership-test',
    advice: true,
    why: 'A position is fetched only to learn whether there is one.',
    better: 'Use `includes` or `some`.',
    flags: ['if (names.indexOf(name) !== -1) greet()', 'if (rows.findIndex(isOpen) >= 0) show()'],
    allows: ['if (names.indexOf(name) > 0) greet()', 'if (names.indexOf(name) === 0) greet()'],
    spares: ['var known = names.indexOf(name) !== -1'],
    on: ['binary_expression'],
    matches(node) {
      const limit = node.child('right')
      const [search] = isSpelled(limit, '-1') ? operands(node, '>', ...EQUALITY) : operands(node, '>=', '<')
      return isSpelled(limit, '-1', '0') && receiverOf(search, 'indexOf', 'findIndex') !== undefined
    },
    advises: (node) => !isOldSyntax(node),
  },
  {
    id: 'copy-of-fresh-list',
    advice: true,
    why: 'The list was made a moment ago, and nothing else holds it.',
    better: 'Use it without the copy.',
    flags: ['const names = [...Object.keys(table)].sort()', "const words = Array.from(text.split(' '))"],
    allows: [
      'const sorted = [...rows].sort()',
      'const names = [...table.keys()]',
      'const all = [...Object.keys(table), other]',
    ],
    on: ['array', 'call_expression'],
    matches(node) {
      const source = copiedBy(node)
      return (
        (callTo(source, 'Object.keys', 'Object.values', 'Object.entries', 'Array.from') ??
          receiverOf(source, 'split', 'toSorted', 'toReversed')) !== undefined
      )
    },
  },
  {
    id: 'list-made-for-an-iterable',
    advice: true,
    why: 'The callee takes any iterable, so the list in between is wasted.',
    better: 'Pass the iterable: `new Set(names)`.',
    flags: ['const unique = new Set([...names])', 'await Promise.all(Array.from(jobs))'],
    allows: ['const unique = new Set([...names, ...others])'],
    spares: ['await Promise.all(Array.from({ length: 3 }))'],
    on: ['call_expression', 'new_expression'],
    matches: (node) => copiedBy(passedTo(node, ...TAKE_ANY_ITERABLE)) !== undefined,
    advises: (node) => !is(copiedBy(soleArgument(node)), 'object'),
  },
  {
    id: 'spread-of-literal',
    advice: true,
    why: 'The literal is built only to be taken apart.',
    better: 'Write its items in place.',
    flags: ['const all = [first, ...[second, third]]', 'const all = { id, ...{ name } }'],
    allows: ['const all = [first, ...(more ? [second] : [])]', 'const icon = <g {...{ [key]: value }} />'],
    spares: ['const all = { ...{ get now() { return clock() } } }'],
    on: ['spread_element'],
    matches: (node) =>
      is(node.parent, 'object') ? is(spreadValue(node), 'object') : is(spreadValue(node), 'array'),
    advises: (node) =>
      hasNoComment(node) && !parts(spreadValue(node)).some((item) => is(item, 'method_definition')),
  },
  {
    id: 'empty-fallback-in-spread',
    advice: true,
    why: 'Spreading `null` or `undefined` into an object already adds nothing.',
    better: 'Write `{ ...options }`.',
    flags: ['const all = { ...(options ?? {}) }', 'const all = { id, ...(options || {}) }'],
    allows: ['const all = [...(rows ?? [])]', 'const all = { ...(options ?? defaults) }'],
    on: ['spread_element'],
    matches: (node) =>
      is(node.parent, 'object') && isEmptyLiteral(operands(spreadValue(node), '??', '||')[1], 'object'),
  },
  {
    id: 'map-then-flat',
    advice: true,
    why: 'Two passes do the work of one method.',
    better: 'Use `flatMap`.',
    flags: ['const tags = rows.map(tagsOf).flat()'],
    allows: ['const tags = rows.map(tagsOf).flat(2)'],
    on: ['call_expression'],
    matches: (node) =>
      receiverOf(receiverOf(node, 'flat'), 'map') !== undefined && argumentsOf(node).length === 0,
  },
  {
    id: 'slice-to-own-length',
    advice: true,
    why: '`slice` already stops at the end, and counts back from it for a negative number.',
    better: 'Write `text.slice(1)` or `text.slice(0, -1)`.',
    flags: ['const rest = text.slice(1, text.length)', 'const most = text.slice(0, text.length - 1)'],
    allows: ['const start = text.slice(0, prefix.length)', 'const most = text.slice(0, text.length - count)'],
    spares: ['const all = text.slice(0, text.length - 0)'],
    on: ['call_expression'],
    matches(node) {
      const sliced = receiverOf(node, 'slice')
      const end = sliced && argumentsOf(node)[1]
      const [length, offset] = operands(end, '-')
      return same(sliced, ownerOf(is(offset, 'number') ? length : end, 'length'))
    },
    // On a list that is shorter than the offset, the two forms can end in different places.
    advises: (node) =>
      operands(argumentsOf(node)[1], '-')
        .slice(1)
        .every((offset) => isSpelled(offset, '1', '2')),
  },
]

const isFiltered = (list: MaybeNode): boolean => receiverOf(list, 'filter') !== undefined

/** The `filter` of jQuery and its kin, whose results have no `some`. */
const takesSelector = (call: SyntaxNode): boolean =>
  isFiltered(call) && is(soleArgument(call), 'string', 'template_string')

const spreadValue = (node: MaybeNode): MaybeNode => bare(parts(ofKind(node, 'spread_element'))[0])

/** The `x` of `[...x]` or `Array.from(x)`. */
const copiedBy = (node: MaybeNode): MaybeNode =>
  is(node, 'array') ? spreadValue(only(parts(node))) : passedTo(node, 'Array.from')
