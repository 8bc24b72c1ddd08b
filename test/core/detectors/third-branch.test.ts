import { expect, test } from 'vitest'
import { alertsOfKind, livesOf, placesOf } from '../../support/measured-files.ts'

const alertsOf = (trees, thresholds) => alertsOfKind('third-branch', trees, thresholds)

const indent = (text) => text.replace(/^(?=.)/gm, '    ')
const each = (count, write, separator = '') =>
  ['add', 'drop', 'list', 'show', 'sync'].slice(0, count).map(write).join(separator)
// The second differs a little from the others.
const work = (name) =>
  `items = store.${name}(args${name === 'drop' ? ', True' : ''})\nprint("${name}", len(items))\nstore.save(items)\n`
const ifs = (count, separator, body = work) =>
  each(count, (name) => `if command == "${name}":\n${indent(body(name))}`, separator)
const ladder = (count, body) => ifs(count, 'el', body)
const match = (count) =>
  `match command:\n${indent(each(count, (name) => `case "${name}":\n${indent(work(name))}`))}`
const inFunction = (body, name = 'main') => `def ${name}(command, args):\n${indent(body)}`
const cli = (body) => ({ 'cli.py': inFunction(body) })

test('main() opens at its third command, and resolves when it is split up', async () => {
  const split =
    each(5, (name) => inFunction(work(name), name)) +
    inFunction(ladder(5, (name) => `${name}(command, args)\n`))
  const alerts = await alertsOf([...[1, 2, 3, 4, 5].map((count) => cli(ladder(count))), { 'cli.py': split }])
  expect(livesOf(alerts)).toEqual([{ opened: 3, worsened: [4, 5], resolved: 6 }])
  expect(alerts[0].message).toBe(
    'main went from 2 to 3 near-identical branches, and then was left with none.',
  )
})

const script = (write, separator) => (count) => each(count, (name) => write(name, work(name)), separator)
const cases = script((name, body) => `case '${name}':\n${body}break\n`)

test.each([
  ['an elif ladder', 'a.py', (count) => inFunction(ladder(count)), 'main', ['2-5', '6-9', '10-13']],
  ['sibling ifs', 'a.py', (count) => inFunction(ifs(count, '# Next\n')), 'main', ['2-5', '7-10', '12-15']],
  ['a match', 'a.py', (count) => inFunction(match(count)), 'main', ['3-6', '7-10', '11-14']],
  ['a ladder outside any function', 'a.py', ladder, 'top-level code', ['1-4', '5-8', '9-12']],
  [
    'else if',
    'a.ts',
    script((name, body) => `if (is('${name}')) {\n${body}}`, ' else '),
    'top-level code',
    ['1-5', '5-9', '9-13'],
  ],
  [
    'a switch',
    'a.js',
    (count) => `const run = () => { switch (a) {\n${cases(count)}} }`,
    'run',
    ['2-6', '7-11', '12-16'],
  ],
])('%s opens at the third branch', async (_, path, write, name, lines) => {
  const alerts = await alertsOf([1, 2, 3].map((count) => ({ [path]: write(count) })))
  expect(alerts).toMatchObject([{ status: 'open', opened: 3, name }])
  expect(placesOf(alerts[0].excerpts)).toEqual(lines.map((span) => `${path}:${span}`))
})

const UNLIKE = {
  add: work('add'),
  drop: 'for item in args:\n    del store[item]\n',
  list: 'total = 1 + 2\nraise Stop\n',
}

test.each([
  ['unlike branches', ladder(3, (name) => UNLIKE[name])],
  ['branches of two lines', ladder(5, (name) => `run("${name}")\n`)],
  ['guards', ifs(5, '', (name) => `warn("${name}")\nreturn\n`)],
  ['ifs with other statements between', ifs(3, 'pause()\n')],
])('%s open nothing', async (_, body) => {
  expect(await alertsOf([cli('pass\n'), cli(body)])).toEqual([])
})

const CHANGES = [
  ['a rewrite as match', cli(match(3))],
  ['a move and a rename', { 'pkg/app.py': `import os\n\n${inFunction(ladder(3), 'run')}` }],
  ['reformatting', cli(ladder(3, (name) => work(name).replace('save(items)', 'save(\n    items,\n)')))],
  [
    'a move into another function',
    { 'cli.py': inFunction('dispatch(command, args)\n') + inFunction(ladder(3), 'dispatch') },
  ],
  ['a move to the top level', { 'cli.py': ladder(3) }],
]

test.each(CHANGES)('the alert stays open through %s', async (_, tree) => {
  const alerts = await alertsOf([cli(ladder(2)), cli(ladder(3)), tree])
  expect(livesOf(alerts)).toEqual([{ opened: 2, worsened: [], resolved: null }])
})

test('branches that were in the baseline open nothing through any of those', async () => {
  expect(await alertsOf([cli(ladder(3)), ...CHANGES.map(([, tree]) => tree)])).toEqual([])
})

test('wrapping does not make short branches long enough', async () => {
  const trees = ['run(args)\n', 'run(\n    args,\n)\n'].map((body) => cli(ladder(3, () => body)))
  expect(await alertsOf(trees)).toEqual([])
})

test('the count can be set', async () => {
  const trees = [1, 2, 3, 4].map((count) => cli(ladder(count)))
  expect(await alertsOf(trees, { branches: 4 })).toMatchObject([{ opened: 4 }])
})
