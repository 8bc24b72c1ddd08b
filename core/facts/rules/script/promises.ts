import { is, ofKind, only, same, type MaybeNode } from '../../syntax/node.ts'
import { enclosing, type Rule } from '../rule.ts'
import {
  argumentsOf,
  calleeOf,
  callTo,
  isPure,
  parts,
  passedTo,
  receiverOf,
  sameLists,
  userOf,
} from './match/expressions.ts'
import {
  effectOf,
  forwardedTo,
  FUNCTIONS,
  isAsync,
  methodTaking,
  parametersOf,
  resultOf,
} from './match/functions.ts'
import { returned } from './match/statements.ts'

export const promiseRules: Rule[] = [
  {
    id: 'promise-around-promise',
    advice: true,
    why: 'The new promise only passes on the outcome of one that is already there.',
    better: 'Use the inner promise.',
    flags: [
      'const p = new Promise((resolve, reject) => { load().then(resolve).catch(reject) })',
      'const p = new Promise((resolve, reject) => load().then((rows) => resolve(rows), reject))',
    ],
    allows: [
      'const p = new Promise((resolve, reject) => { load().then(resolve); setTimeout(reject, 50) })',
      'const p = new Promise((resolve) => load().then(resolve).catch(report))',
    ],
    on: ['new_expression'],
    matches(node) {
      const executor = passedTo(node, 'Promise')
      const chain = effectOf(executor)
      const then = receiverOf(chain, 'catch') ?? chain
      if (!receiverOf(then, 'then')) return false
      const handlers = [...argumentsOf(then), ...(then === chain ? [] : argumentsOf(chain))]
      const settlers = parametersOf(executor).slice(0, handlers.length)
      return sameLists(
        settlers,
        handlers.map((handler) => forwardedTo(handler) ?? handler),
      )
    },
  },
  {
    id: 'promise-settled-at-once',
    advice: true,
    why: 'The executor waits for nothing.',
    better: 'Use `Promise.resolve(value)`, or an `async` function.',
    flags: [
      'const p = new Promise((resolve) => resolve(1))',
      'const p = new Promise((_, reject) => { reject(error) })',
    ],
    allows: ['const p = new Promise((resolve) => setTimeout(resolve, 9))'],
    spares: ['const p = new Promise((resolve) => resolve(mayThrow()))'],
    on: ['new_expression'],
    matches(node) {
      const executor = passedTo(node, 'Promise')
      const callee = calleeOf(effectOf(executor))
      return parametersOf(executor).some((settle) => same(settle, callee))
    },
    // The executor turns an error that is thrown at once into a rejection.
    advises: (node) => argumentsOf(effectOf(passedTo(node, 'Promise'))).every(isPure),
  },
  {
    id: 'promise-wrapper-in-async',
    advice: true,
    why: 'An `async` function wraps its result in a promise by itself.',
    better: 'Return the value, or throw the error.',
    flags: [
      'async function f() { return Promise.resolve(1) }',
      'const f = async () => Promise.reject(error)',
    ],
    allows: [
      'function f() { return Promise.resolve(1) }',
      'async function f() { return () => Promise.resolve(1) }',
    ],
    spares: ['async function f() { try { return Promise.reject(error) } catch { retry() } }'],
    on: ['call_expression'],
    matches: (node) =>
      callTo(node, 'Promise.resolve', 'Promise.reject') !== undefined &&
      is(userOf(node), 'return_statement', 'arrow_function') &&
      isAsync(enclosing(node, ...FUNCTIONS)),
    advises: (node) => !is(enclosing(node, 'try_statement', ...FUNCTIONS), 'try_statement'),
  },
  {
    id: 'awaited-promise-wrapper',
    advice: true,
    why: '`await` takes any value, and a list of one promise has nothing to run beside it.',
    better: 'Await the value itself.',
    flags: ['const rows = await Promise.resolve(load())', 'const [rows] = await Promise.all([load()])'],
    allows: [
      'await Promise.resolve()',
      'await Promise.all([...jobs])',
      'await Promise.all([load(), save()])',
    ],
    on: ['await_expression'],
    matches(node) {
      const [awaited] = parts(node)
      const value =
        passedTo(awaited, 'Promise.resolve') ?? soleItem(passedTo(awaited, 'Promise.all', 'Promise.race'))
      return value !== undefined && value.kind !== 'spread_element'
    },
  },
  {
    id: 'return-await-outside-try',
    advice: false,
    why: 'With no `try` around it, the `await` changes only the stack trace.',
    better: 'Return the promise.',
    flags: ['async function f() { return await load() }'],
    allows: ['async function f() { try { return await load() } finally { close() } }'],
    on: ['await_expression'],
    matches: (node) =>
      returned(userOf(node)) === node && is(enclosing(node, 'try_statement', ...FUNCTIONS), ...FUNCTIONS),
  },
  {
    id: 'pass-through-callback',
    advice: true,
    why: 'The callback hands back what it was given.',
    better: 'Remove the step. To copy a list, write `[...rows]`.',
    flags: ['load().then((rows) => rows)', 'const copy = rows.map(function (row) { return row })'],
    allows: ['load().then((rows) => rows.length)', 'const set = rows.filter((row) => row)'],
    on: ['arrow_function', 'function_expression'],
    matches: (node) =>
      ['then', 'map'].includes(methodTaking(node) ?? '') &&
      !isAsync(node) &&
      same(only(parametersOf(node)), resultOf(node)),
  },
]

const soleItem = (list: MaybeNode): MaybeNode => only(parts(ofKind(list, 'array')))
