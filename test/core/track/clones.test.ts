import { describe, expect, test } from 'vitest'
import { linesRepeatedAcross } from '../../../core/track/clones/across-files.ts'
import { cloneGroupsOf } from '../../../core/track/clones/groups.ts'
import { clonedFunctions, plainLines } from '../../support/code.ts'
import { factsOf, filesOf, placesOf } from '../../support/measured-files.ts'

const groupsOf = async (sources) => cloneGroupsOf(await filesOf(sources), factsOf)
const across = async (sources) =>
  (await groupsOf(sources)).filter((group) => group.acrossFiles).map(({ copies }) => placesOf(copies))
const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n') + '\n'

const STEPS = [
  'rows = load(path)',
  'rows.sort(key=rank)',
  'total = sum(rows) + offset',
  'mean = total / len(rows)',
  'report.add(mean, total)',
  'spread = max(rows) - min(rows)',
  'log(spread)',
  'report.rows[path] = scale(rows, spread)',
  'offset += mean',
  'save(report, path, offset)',
]
const steps = (from, to) => STEPS.slice(from, to).join('\n') + '\n'

describe('windows', () => {
  test('six lines are a clone, and five are not', async () => {
    expect(await across({ 'a.py': steps(0, 6), 'b.py': `pass\n${steps(0, 6)}` })).toEqual([
      ['a.py:1-6', 'b.py:2-7'],
    ])
    expect(await across({ 'a.py': steps(0, 6), 'b.py': `pass\n${steps(0, 5)}` })).toEqual([])
  })

  test('each set of copies gets its longest span', async () => {
    expect(await across({ 'a.py': steps(0, 10), 'b.py': steps(0, 10), 'c.py': steps(0, 7) })).toEqual([
      ['a.py:1-10', 'b.py:1-10'],
      ['a.py:1-7', 'b.py:1-7', 'c.py:1-7'],
    ])
  })

  test('names, comments and layout make no difference, and only code lines count', async () => {
    const copy = steps(0, 10)
      .replaceAll('rows', 'items')
      .replace('log(spread)', '# Why\n\nlog(\n    spread,\n)')
    const sources = { 'a.py': steps(0, 10), 'b.py': copy }
    const groups = await groupsOf(sources)
    expect(groups.map(({ copies }) => placesOf(copies))).toEqual([['a.py:1-10', 'b.py:1-14']])
    expect(linesRepeatedAcross(await filesOf(sources), factsOf)).toEqual([10, 12])
  })

  test('names must be changed consistently', async () => {
    const other = steps(0, 6).replace('len(rows)', 'len(path)')
    expect(await across({ 'a.py': steps(0, 6), 'b.py': other })).toEqual([])
  })

  test('copies never overlap, though the code repeats itself', async () => {
    const loop = steps(0, 4).repeat(6)
    const groups = await groupsOf({ 'a.py': loop, 'b.py': loop })
    expect(groups).not.toEqual([])
    for (const { copies } of groups) {
      const own = copies.filter(({ file }) => file.path === 'a.py')
      expect(own.filter((copy, at) => at > 0 && copy.startLine <= own[at - 1].endLine)).toEqual([])
    }
  })
})

describe('blocks', () => {
  test('groups within a file are those of the ruler, and a group across files holds every copy', async () => {
    const sources = { 'b.py': clonedFunctions(1, 'other'), 'a.py': clonedFunctions(2) }
    const groups = await groupsOf(sources)
    expect(groups.map(({ acrossFiles, lines, copies }) => [acrossFiles, lines, placesOf(copies)])).toEqual([
      [false, 5, ['a.py:1-5', 'a.py:6-10']],
      [true, 5, ['a.py:1-5', 'a.py:6-10', 'b.py:1-5']],
    ])
    expect(groups[1].shape).toBe(groups[0].shape)
    expect(linesRepeatedAcross((await filesOf(sources)).reverse(), factsOf)).toEqual([10, 5])
  })

  test('two identical files are one clone, with none for the blocks inside', async () => {
    const source =
      'export function total(rows) {\n  let sum = 0\n  for (const row of rows) {\n    sum += weigh(row)\n  }\n  log(sum)\n  return sum\n}\n'
    expect(await across({ 'a.ts': source, 'b.ts': source })).toEqual([['a.ts:1-8', 'b.ts:1-8']])
  })

  test('50,000 identical functions are one group', async () => {
    const [file] = await filesOf({ 'a.py': clonedFunctions(1) })
    const files = Array.from({ length: 50_000 }, (_, index) => ({ ...file, path: `${index}.py` }))
    expect(cloneGroupsOf(files, factsOf).map(({ copies }) => copies.length)).toEqual([50_000])
  })
})

test.each([
  ['a licence and imports', 'py', times(8, (n) => `# Licence ${n}`) + times(8, (n) => `from a${n} import b`)],
  [
    'guarded imports',
    'py',
    'if TYPE_CHECKING:\n    import a\n    import b\ntry:\n    import c\nexcept ImportError:\n    c = None\n',
  ],
  ['requires', 'js', times(9, (n) => `const a${n} = require('a')${'.b'.repeat(n)}`)],
  [
    'a table',
    'py',
    `def rows():\n    return freeze([\n${times(40, (n) => `        Row(${n}, "a", True),`)}    ])\n`,
  ],
  ['assignments', 'py', plainLines(20)],
  [
    'a constructor',
    'py',
    `class A:\n    def __init__(self, given):\n${times(9, (n) => `        self.a${n} = given.a${n}`)}`,
  ],
  ['settings', 'py', times(12, (n) => `a${n} = config.get("a${n}")`)],
  ['fields', 'py', `class A(Model):\n${times(9, (n) => `    a${n} = Column(${'b, '.repeat(n)})`)}`],
  ['class fields', 'ts', `class A {\n${times(9, (n) => `  a${n} = new B(${'b, '.repeat(n)})`)}}\n`],
  ['an interface', 'ts', `interface A {\n${times(30, (n) => `  a${n}(b: B): C${'[]'.repeat(n % 4)}`)}}\n`],
])('%s in two files is no clone', async (_, extension, source) => {
  expect(await across({ [`a.${extension}`]: source, [`b.${extension}`]: source })).toEqual([])
})
