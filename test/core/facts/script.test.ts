import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { dialectOf } from '../../../core/facts/languages/index.ts'
import { scriptRules } from '../../../core/facts/rules/script/index.ts'
import { adviceOn } from '../../support/copies.ts'
import { functionsOf, measure } from '../../support/measure.ts'

const RULES = Object.values(scriptRules).flat()

const lines = (...texts) => texts.join('\n')
const summaryOf = async (path, source, field) =>
  (await functionsOf(path, source)).map((found) => [found.name, found[field]])
const spansOf = (spans) => spans.map(({ startLine, endLine }) => [startLine, endLine])

describe('complexity', () => {
  test.each([
    ['return p ?? q ?? 0', 3],
    ['return u?.a?.b', 3],
    ['let a: { k?: string }', 1],
    ['class A { b = c ? 1 : 2; static { if (d) e() } }', 1],
  ])('a function holding `%s` has CC %i', async (body, cc) => {
    expect(await summaryOf('a.ts', `function f() { ${body} }`, 'cc')).toEqual([['f', cc]])
  })

  test.each(['a.jsx', 'a.tsx'])('the words of JSX text in %s decide nothing', async (path) => {
    const source = lines(
      "const Late = () => <p>Don't wait for me if late {ok ? 1 : 2}</p>",
      'function Next() { return <b /> }',
    )
    expect(await summaryOf(path, source, 'cc')).toEqual([
      ['Late', 2],
      ['Next', 1],
    ])
  })

  test.each(['a.ts', 'a.tsx'])('generic and class-field arrows in %s are functions', async (path) => {
    const source = lines('const same = <T,>(x: T) => x', 'class Door { open = (key) => key && 1 }')
    expect(await summaryOf(path, source, 'cc')).toEqual([
      ['same', 1],
      ['Door.open', 2],
    ])
  })

  test('a file with a real syntax error is marked, and the rest is scored', async () => {
    const { partlyParsed, facts } = await measure('a.ts', lines('function f(a) { if (a) g() }', 'let = = 1'))
    expect([partlyParsed, facts.functions[0].cc]).toEqual([true, 2])
  })
})

test.each([
  ['a.ts', "export type * from './m'; let q: import('./m').Box<number>"],
  ['a.ts', "const real = load<typeof import('./m')>(), rows: import('./m').Row[] = []"],
  [
    'a.ts',
    lines('interface Make {', '  <A>(a: A): [A] // One.', '', '  // Two.', '  <', '    A,', '  >(): A', '}'),
  ],
  ['a.ts', lines('const less = a', '  < B', 'const same =', '  <T>(a, b) + 1')],
  ['a.ts', 'const rows = sql<{ id: number }[]>`select 1`'],
  ['a.ts', 'for (using file of files) read(file)'],
  ['a.js', `${' '.repeat(9000)}const key = 'a\0b'`],
  ['a.jsx', 'const link = <a href="?a=1&b=2">Q&A &amp; this & that</a>'],
  ['a.tsx', 'const link: A & B = <a>Q&A</a>'],
])('valid code in %s is read whole, and keeps its lines (%#)', async (path, source) => {
  const { partlyParsed, facts } = await measure(path, lines(source, 'function f(a) { if (a) g() }'))
  expect(partlyParsed).toBe(false)
  expect(facts.functions).toMatchObject([{ name: 'f', cc: 2, startLine: source.split('\n').length + 1 }])
})

describe('names', () => {
  test.each([
    ['class A { b() {} static #c() {} "d-e"() {} }', ['A.b', 'A.#c', 'A.d-e']],
    ['class A { constructor() { this.b = () => 1 } }', ['A.constructor', 'A.constructor.b']],
    [
      'namespace N { const api = { user: { load() {}, save: () => 1 } } }',
      ['N.api.user.load', 'N.api.user.save'],
    ],
    ['export default function () {}', ['default']],
    ['exports.run = function () {}', ['exports.run']],
    ['const App = memo(() => <a onClick={() => 1} />)', ['App', 'App.onClick']],
    ['const read = given ?? (() => 1)', ['read']],
    ['const checks = [() => 1]', ['checks']],
    ['function f(done = () => 1) { return () => 2 }', ['f', 'f.done', 'f.(returned)']],
    ['const ids = rows.filter((a) => a).map((a) => a.id)', ['filter()', 'map()']],
    ["describe('sum', () => { it('adds', () => {}) })", ["describe('sum')", "describe('sum').it('adds')"]],
    ["test.each(rows)('adds %i', () => {})", ["test('adds %i')"]],
    ["app.get('/users', (c) => c)", ["get('/users')"]],
    ['(() => {})(); const size = (() => 1)()', ['(called at once)', 'size']],
  ])('%s', async (source, names) => {
    expect((await functionsOf('a.tsx', source)).map(({ name }) => name)).toEqual(names)
  })

  test('a callback keeps its name when code is added above it', async () => {
    const source = "on('save', () => rows.map((row) => row.id))"
    const before = await summaryOf('a.js', source, 'bodyHash')
    const after = await summaryOf('a.js', lines("on('open', () => {})", '', source), 'bodyHash')
    expect(after.slice(1)).toEqual(before)
  })
})

describe('lines', () => {
  test('code lines are those on which a token starts', async () => {
    const source = lines(
      '#!/usr/bin/env node',
      '/* a',
      ' b */',
      '',
      'const a = `',
      'text',
      '${b}',
      '`',
      'c() // d',
      '',
    )
    expect((await measure('a.js', source)).counts).toMatchObject({ lines: 9, codeLines: 3 })
  })

  test("size leaves out blanks, comments and all but a nested function's first line", async () => {
    const source = lines(
      'function outer(rows) {',
      '  // Why.',
      '',
      '  const inner = (row) => {',
      '    if (row) show(row)',
      '  }',
      '  rows.forEach(inner)',
      '}',
    )
    expect(await functionsOf('a.js', source)).toMatchObject([
      { name: 'outer', size: 4, cc: 1 },
      { name: 'outer.inner', size: 3, cc: 2 },
    ])
  })

  test('a finding flags the code lines of its node', async () => {
    const source = lines('try {', '  run()', '} catch (error) {', '  // Pass it on.', '  throw error', '}')
    expect((await measure('a.js', source)).counts).toMatchObject({ adviceLines: 3, flaggedLines: 3 })
  })
})

describe('clones', () => {
  const original = lines('function a(x, y) {', "  return send(x, y, x, 'one')", '}')

  test.each([
    [
      'other names and literals',
      lines('function b(p, q) {', '  return post(p, q, p, "two")', '}'),
      [
        [1, 3],
        [4, 6],
      ],
    ],
    ['names used in another order', lines('function b(p, q) {', "  return send(p, q, q, 'one')", '}'), []],
    ['another kind of literal', lines('function b(x, y) {', '  return send(x, y, x, 1)', '}'), []],
    ['under three lines', "function b(x, y) { return send(x, y, x, 'one') }", []],
  ])('a copy with %s', async (_, copy, spans) => {
    expect(spansOf((await measure('a.ts', lines(original, copy))).facts.clones)).toEqual(spans)
  })
})

test.each([
  ['ifs', `${'if (a) {'.repeat(10_000)}b()${'}'.repeat(10_000)}`, 1, 10_001],
  ['else-ifs', `${'if (a === 1) b(); else '.repeat(10_000)}c()`, 1, 10_001],
  ['operators', `return a${' || a'.repeat(10_000)}`, 1, 10_001],
  ['parentheses', `return ${'('.repeat(10_000)}a${')'.repeat(10_000)}`, 1, 1],
  ['arrows', `return ${'() => '.repeat(10_000)}a`, 10_001, 1],
])('%s nested 10,000 deep are measured', async (_, body, functions, maxCc) => {
  expect((await measure('a.ts', `function f() { ${body} }`)).counts).toMatchObject({ functions, maxCc })
})

describe('components', () => {
  const one = 'function one(a) { if (a) b() }'
  const other = '<script>function other() {}</script>'

  test('both blocks are read at their own lines, and markup is not counted', async () => {
    const source = lines(
      '<script module lang="ts">',
      one,
      '</script>',
      '<p>{a ? 1 : 2}</p>',
      '<script lang="ts" generics="T extends Array<string>">',
      '',
      '  const two = (a: T) => a',
      '</script>',
      '<style>p { color: red }</style>',
    )
    const { counts, facts, partlyParsed } = await measure('A.svelte', source)
    expect(spansOf(facts.functions)).toEqual([
      [2, 2],
      [7, 7],
    ])
    expect({ ...counts, partlyParsed }).toMatchObject({ lines: 3, codeLines: 2, partlyParsed: false })
  })

  test.each([
    ['A.svelte', `<!-- ${other} -->`],
    ['A.svelte', `<svelte:head>${other}</svelte:head>`],
    ['A.svelte', `<div><div><p>open</div>${other}</div>`],
    ['A.svelte', `{@html '${other}'}{@html \`${other}\`}`],
    ['A.svelte', `<Demo code="${other}" onclick={() => a < b} /><br><p>Don't</p>`],
    ['A.svelte', '<style>/* See <script>. */</style>'],
    ['A.svelte', '<script type="application/ld+json">{ "a": 1 }</script><script src="a.js" />'],
    ['A.vue', `<template><template v-if="a > b">{ {{ '</template>' }}</template>${other}</template>`],
  ])('%s: only the block after %s is code', async (path, markup) => {
    const { counts, facts } = await measure(path, lines(markup, '<script>', one, '</script>'))
    expect([counts.lines, facts.functions]).toMatchObject([1, [{ name: 'one', startLine: 3, cc: 2 }]])
  })

  test('a script may hold the text of a tag', async () => {
    const source = lines('<script>', "const tag = '<!-- <script>'", one, '</script>')
    expect(await summaryOf('A.vue', source, 'startLine')).toEqual([['one', 3]])
  })

  test('a Vue block may hold JSX', async () => {
    const source = '<script setup lang="tsx">const Row = () => <p>{a ?? b}</p></script>'
    expect(await summaryOf('A.vue', source, 'cc')).toEqual([['Row', 2]])
  })
})

test('declaration files have no dialect', () => {
  const paths = ['a.d.ts', 'a.d.mts', 'a.d.css.ts', 'a.d/b.ts', 'ad.ts']
  expect(paths.filter(dialectOf)).toEqual(['a.d/b.ts', 'ad.ts'])
})

describe('rules', () => {
  test.each(['a.js', 'a.ts'])('judge their examples in %s as in TSX, wherever they parse', async (path) => {
    for (const { id, flags, allows } of RULES) {
      for (const example of [...flags, ...allows]) {
        const { partlyParsed, facts, advice } = await adviceOn(path, example)
        const flagged = [...facts.hits, ...advice].some(({ rule }) => rule === id)
        if (!partlyParsed) expect(flagged, `${id}: ${example}`).toBe(flags.includes(example))
      }
    }
  })

  test('keep within the file on code with a piece cut out', async () => {
    const examples = fc.constantFrom(...RULES.flatMap(({ flags }) => flags))
    await fc.assert(
      fc.asyncProperty(examples, fc.nat(90), fc.nat(12), async (example, start, length) => {
        const { counts } = await measure('a.tsx', example.slice(0, start) + example.slice(start + length))
        expect(counts.flaggedLines).toBeLessThanOrEqual(counts.codeLines)
      }),
      { seed: 1, numRuns: 1000 },
    )
  })
})
