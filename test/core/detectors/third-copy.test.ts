import { expect, test } from 'vitest'
import { clonedFunctions } from '../../support/code.ts'
import { alertsOfKind, livesOf, placesOf } from '../../support/measured-files.ts'

const alertsOf = (trees, thresholds) => alertsOfKind('third-copy', trees, thresholds)

const loader = (name) => `def load_${name}(path):
    rows = []
    for line in open(path):
        fields = line.split(",")
        if len(fields) > 2:
            check(fields, path)
            rows.append(fields[0] + fields[1])
            log(line)
    rows.sort(key=rank)
    return rows
`
/** A file for each name, each holding one copy. */
const spread = (names, edit = (source) => source, folder = '') =>
  Object.fromEntries([...names].map((name) => [`${folder}${name}.py`, edit(loader(name), name)]))
const wrapped = (source) =>
  source.replace(
    'check(fields, path)',
    'check(\n                fields,\n                path,\n            )',
  )
const edited = (source) => source.replace('log(line)', 'log(line, level=2)')

test('a small function opens at its third copy, worsens at the fourth and resolves at two', async () => {
  const alerts = await alertsOf([1, 2, 3, 4, 2].map((count) => ({ 'a.py': clonedFunctions(count) })))
  expect(livesOf(alerts)).toEqual([{ opened: 3, worsened: [4], resolved: 5 }])
})

test('nested groups across files are one alert, which shows the copies', async () => {
  const [alert, ...others] = await alertsOf([spread('ab'), spread('abc')])
  expect(others).toEqual([])
  expect(alert).toMatchObject({ status: 'open', name: 'load_a', place: { path: 'a.py', line: 1 }, stake: 16 })
  expect(placesOf(alert.excerpts)).toEqual(['a.py:1-10', 'b.py:1-10', 'c.py:1-10'])
  expect(alert.message).toBe('10 lines in a.py, b.py and c.py went from fewer than 3 copies to 3.')
})

const CHANGES = [
  ['shifted lines', spread('abc', (source) => `import os\n\n\n${source}`)],
  ['moved files', spread('abc', undefined, 'pkg/')],
  ['renamed functions and files', spread('xyz')],
  ['copies gathered in one file', { 'all.py': [...'abc'].map(loader).join('\n') }],
  ['reformatting', spread('abc', wrapped)],
  ['reformatting of one copy', { ...spread('ab'), ...spread('c', wrapped) }],
  ['the same edit to every copy', spread('abc', edited)],
  ['that edit with a move', spread('abc', edited, 'pkg/')],
  ['that edit with renamed functions', spread('abc', (source) => edited(source).replace('load_', 'read_'))],
  ['a span that grows', spread('abc', (source) => `${source}\nregister(load, 1)\nstart()\n`)],
  [
    'a span that shrinks',
    { ...spread('ab'), ...spread('c', (source) => source.replace('return rows', 'yield')) },
  ],
]

test.each(CHANGES)('the story survives %s', async (_, tree) => {
  const alerts = await alertsOf([spread('ab'), spread('abc'), tree])
  expect(livesOf(alerts)).toEqual([{ opened: 2, worsened: [], resolved: null }])
})

test.each(CHANGES)('copies that were in the baseline open nothing through %s', async (_, tree) => {
  expect(await alertsOf([spread('abc'), tree, spread('abc')])).toEqual([])
})

test('a dismissal can be found under the shape from before an edit', async () => {
  const [earlier] = await alertsOf([{}, spread('abc')])
  const [later] = await alertsOf([{}, spread('abc'), spread('abc', edited)])
  expect(later.subjects.now).not.toContain(earlier.subjects.now[0])
  expect(later.subjects.before).toContain(earlier.subjects.now[0])
})

test('another clone that comes as one goes is a story of its own', async () => {
  const alerts = await alertsOf([{}, spread('abc'), { 'a.py': clonedFunctions(3) }])
  expect(alerts.map(({ status }) => status)).toEqual(['resolved', 'open'])
})

test('a copy in a test raises no alert on other code', async () => {
  const inTests = spread('t', undefined, 'tests/')
  expect(await alertsOf([{}, { ...spread('ab'), ...inTests }])).toMatchObject([{ place: { isTest: true } }])
  const [alert, ...others] = await alertsOf([{}, { ...spread('abc'), ...inTests }])
  expect([alert.place.isTest, alert.excerpts.length, others]).toEqual([false, 3, []])
})

test('documentation and wrapping do not make a one-line function long enough', async () => {
  const getter = (name) =>
    `def ${name}(\n    self,\n):\n    """Gets.\n\n    More.\n    """\n    return str(self.get("${name}"))\n`
  expect(await alertsOf([{}, { 'a.py': [...'abc'].map(getter).join('') }])).toEqual([])
})

test('four lines across files fire as a function, and not as an idiom', async () => {
  const idiom = 'try:\n    value = int(raw)\nexcept ValueError:\n    value = 0\n'
  const small = 'def read(path):\n    data = load(path)\n    check(data)\n    return data\n'
  expect(await alertsOf([{}, spread('abc', () => idiom)])).toEqual([])
  expect(await alertsOf([{}, spread('abc', () => small)])).toMatchObject([{ name: 'read' }])
})

test('the thresholds can be set', async () => {
  const trees = [1, 2, 3].map((count) => ({ 'a.py': clonedFunctions(count) }))
  expect(await alertsOf(trees, { copies: 2 })).toMatchObject([{ opened: 2 }])
  expect(await alertsOf(trees, { copyLines: 6 })).toEqual([])
})
