import { is, only, same, type MaybeNode } from '../../syntax/node.ts'
import { isSpelled, type Rule } from '../rule.ts'
import { isOldSyntax } from './match/cautions.ts'
import {
  argumentsOf,
  callTo,
  isFreeOf,
  isUseOf,
  operands,
  parts,
  passedTo,
  receiverOf,
} from './match/expressions.ts'
import { after, assigned, declared } from './match/statements.ts'

const TO_NUMBER = ['Number', 'parseInt', 'parseFloat', 'Number.parseInt', 'Number.parseFloat']

export const valueRules: Rule[] = [
  {
    id: 'stacked-conversions',
    advice: true,
    why: 'The value already has the type that it is converted to.',
    better: 'Drop the outer conversion.',
    flags: [
      'const text = String(count.toString())',
      'const size = Number(parseInt(text, 10))',
      'const text = String(`${a}px`)',
      'const text = JSON.stringify(a).toString()',
    ],
    allows: ['const tidy = String(Number(text))', 'const size = parseInt(String(value), 10)'],
    spares: ['const text = String(count?.toString())', 'const text = String(JSON.stringify(value))'],
    on: ['call_expression'],
    matches(node) {
      const number = passedTo(node, 'Number')
      return is(number, 'number') || callTo(number, ...TO_NUMBER) !== undefined || isString(stringified(node))
    },
    advises: (node) =>
      !passedTo(passedTo(node, 'String'), 'JSON.stringify') &&
      isFreeOf(node, (part) => is(part, '?.', 'optional_chain')),
  },
  {
    id: 'conversion-in-template',
    advice: false,
    why: 'A template turns its values into text by itself. Some lint settings ask for the call all the same.',
    better: 'Write `${count}`.',
    flags: ['const label = `${String(count)} rows`', 'const label = `${count.toString()} rows`'],
    allows: ['const label = `#${colour.toString(16)}`'],
    on: ['template_substitution'],
    matches: (node) => stringified(parts(node)[0]) !== undefined,
  },
  {
    id: 'template-of-one-value',
    advice: false,
    why: 'The template adds no text.',
    better: 'Use the value, or `String(value)` if it is not yet a string.',
    flags: ['const label = `${name}`'],
    allows: ['const label = `${name}!`', 'const query = sql`${name}`'],
    on: ['template_string'],
    matches: (node) => node.field !== 'arguments' && is(only(node.named), 'template_substitution'),
  },
  {
    id: 'literals-joined-on-one-line',
    advice: false,
    why: 'Two fixed strings on one line are one string.',
    better: 'Write a single literal.',
    flags: ["const path = 'api/' + 'users'"],
    allows: ["const path = 'api/' + name", "const text = 'one ' +\n  'two'"],
    on: ['binary_expression'],
    matches: (node) =>
      node.startLine === node.endLine &&
      operands(node, '+').filter((side) => is(side, 'string')).length === 2,
  },
  {
    id: 'name-repeated-as-its-alias',
    advice: true,
    why: 'The name is written twice where the shorthand writes it once.',
    better: 'Write `{ name }`.',
    flags: [
      'const user = { name: name }',
      'const { name: name } = user',
      "import { open as open } from 'files'",
    ],
    allows: ['const user = { name: fullName }', "const user = { name: 'name' }"],
    spares: ['var user = { name: name }', 'const child = { __proto__: __proto__ }'],
    on: ['pair', 'pair_pattern', 'import_specifier', 'export_specifier'],
    matches({ children: [name, , alias] }) {
      return alias?.kind === 'identifier' && alias.text === name?.text
    },
    advises: (node) => !isOldSyntax(node) && !isSpelled(node.children[0], '__proto__'),
  },
  {
    id: 'longhand-update',
    advice: false,
    why: 'The target is written twice.',
    better: 'Write `total += size`, or `name ??= other`.',
    flags: ['total = total + size', 'options.name = options.name ?? other'],
    allows: ['text = prefix + text'],
    on: ['assignment_expression'],
    matches: (node) =>
      same(node.child('left'), operands(node.child('right'), '+', '-', '*', '/', '||', '&&', '??')[0]),
  },
  {
    id: 'declared-then-assigned',
    advice: true,
    why: 'The variable gets its first value in the very next statement.',
    better: 'Declare it with that value.',
    flags: ['let size; size = measure()'],
    allows: ['let size; if (known) size = measure()', 'let job; job = start(() => forget(job))'],
    spares: ['let size\n// @ts-expect-error: the types are old.\nsize = measure()'],
    on: ['lexical_declaration'],
    matches(node) {
      const { target, value } = declared(node)
      const first = assigned(value ? undefined : after(node))
      return same(target, first.target) && isFreeOf(first.value, (part) => isUseOf(part, target))
    },
    advises: (node) => node.next === after(node),
  },
]

/** The `x` of `String(x)` or `x.toString()`. */
const stringified = (node: MaybeNode): MaybeNode =>
  argumentsOf(node).length === 0 ? receiverOf(node, 'toString') : passedTo(node, 'String')

const isString = (node: MaybeNode): boolean =>
  is(node, 'string', 'template_string') ||
  (callTo(node, 'String', 'JSON.stringify') ?? receiverOf(node, 'toString', 'toFixed', 'join')) !== undefined
