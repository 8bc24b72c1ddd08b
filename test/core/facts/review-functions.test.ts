import { describe, expect, test } from 'vitest'
import { isHighComplexity } from '../../../core/model/counts.ts'
import { factsOf, lines } from '../../support/language.ts'
import { measure } from '../../support/measure.ts'

const functionsOf = async (path, source) => (await factsOf(path, source)).review.functions
const topLevelOf = async (path, source) => (await functionsOf(path, source)).find((each) => each.isTopLevel)

describe('Python', () => {
  const GUARDED = lines(
    'try:',
    '    from fast import load',
    'except ImportError:',
    '    def load(a):',
    '        return a if a else b',
    'def outer(a):',
    '    if a:',
    '        def guarded(b):',
    '            if b: c()',
    '    def inner(b):',
    '        while b: c()',
  )

  test('every def is seen, and counts once', async () => {
    expect((await functionsOf('a.py', GUARDED)).map(({ name, cc, size }) => [name, cc, size])).toEqual([
      ['(top level)', 2, 3],
      ['load', 2, 2],
      ['outer', 2, 4],
      ['outer.guarded', 2, 2],
      ['outer.inner', 2, 2],
    ])
  })

  test("the paper's records stay its own, and share what identifies a function", async () => {
    const { functions, review } = await factsOf('a.py', GUARDED)
    expect(functions.map(({ name, cc, cognitive, flat }) => [name, cc, cognitive, flat])).toEqual([
      ['outer', 4, undefined, undefined],
      ['outer.inner', 2, undefined, undefined],
    ])
    expect([review.functions[2], review.functions[4]]).toMatchObject(
      functions.map(({ name, startLine, bodyHash }) => ({ name, startLine, bodyHash })),
    )
  })

  test('a def is the same function once its guard is gone', async () => {
    const [bare] = await functionsOf('a.py', 'def load(a):\n    return a if a else b')
    expect((await functionsOf('a.py', GUARDED))[1]).toMatchObject({ name: 'load', bodyHash: bare.bodyHash })
  })

  test.each([
    ['match a:\n    case 1: b()\n    case A.B: c()\n    case [d]: e()\n    case _: g()', 4],
    ['match a:\n    case b if c: d()\n    case b,: d()\n    case other: e()', 3],
    ['return [a for b in c for a in b if a]', 4],
  ])('`%s` has CC %i', async (body, cc) => {
    expect(await functionsOf('a.py', `def f():\n  ${body}`)).toMatchObject([{ cc }])
  })

  test.each([
    ['a docstring', '"""One.\n\n  Two\\n.\n  """\n  return 1', 2],
    ['a comment and a docstring', '# One.\n  "Two."\n  return 1', 2],
    ['a string with an escape and a hash', 'return """one\n# two\\n\nthree\n"""', 5],
  ])('a def with %s has the size of its code', async (_, body, size) => {
    expect(await functionsOf('a.py', `def f():\n  ${body}`)).toMatchObject([{ size }])
  })
})

describe('the top level', () => {
  const twelve = (line) => Array.from({ length: 12 }, () => line).join('\n')

  test.each([
    ['a.py', `import os\n${twelve('if a: b()')}`],
    ['a.ts', `import os from 'os'\n${twelve('if (a) b()')}`],
    ['a.svelte', `<script>\n${twelve('$: if (a) b()')}\n</script>\n{#if a}<p />{/if}`],
    ['a.vue', `<script setup>\n${twelve('if (a) b()')}\n</script>`],
    ['a.rb', `require 'os'\n${twelve('b if a')}`],
    ['a.php', `<?php\n${twelve('if ($a) b();')}`],
    ['a.cs', `using System;\n${twelve('if (a) b();')}`],
  ])('of %s is tangled by twelve ifs', async (path, source) => {
    const functions = await functionsOf(path, source)
    expect(functions).toMatchObject([
      { name: '(top level)', isTopLevel: true, startLine: 2, endLine: 13, cc: 13, cognitive: 12, size: 12 },
    ])
    expect(isHighComplexity(functions[0])).toBe(true)
  })

  test.each([
    ['a.py', 'setup(name="a")'],
    ['a.js', 'await main()'],
    ['a.js', '(function () {})()'],
    ['a.rb', 'puts 1'],
    ['a.php', '<?php $app->run();'],
    ['a.cs', 'await app.RunAsync();'],
    ['A.java', 'class A { static { load(); } }'],
  ])('of %s is there for the call `%s`', async (path, source) => {
    expect(await topLevelOf(path, source)).toMatchObject({ cc: 1, cognitive: 0, flat: 0, size: 1 })
  })

  test.each([
    ['a.py', '"""Doc."""\nimport os\nlog = get()\n@route("/")\ndef f(): g()\nclass A(B):\n  c = field()'],
    ['a.ts', "require('a')\nconst b = c()\ntype D = E extends F ? 1 : 2\nexport const g = (h = 1) => i()"],
    ['a.js', 'class A { @b() c() { if (d) e() } }'],
    ['a.rb', "require 'a'\nclass B\n  has_many :c\nend"],
    ['a.php', "<?php require 'a.php'; return ['b' => env('B')];"],
    ['a.cs', 'class A { int b = C(); }'],
    ['A.java', 'class A { int b = c(); }'],
    ['a.rs', 'macro_rules! a { () => { if b { c() } } }\nd!();'],
  ])('of %s is not there for declarations', async (path, source) => {
    expect(await topLevelOf(path, source)).toBeUndefined()
  })

  test('has no size from imports, types, data or functions', async () => {
    const source = lines(
      "import a from 'a'",
      'const ROWS = [\n1,\n2,\n]',
      'start({\nport: 1,\nhost: find(),\nrows: [\n3,\n],\n})',
      'interface B {\nc: 1\n}',
      'function d() {\ne()\n}',
      'if (a) {\ncount = 1\n}',
      'export { d }',
    )
    expect(await topLevelOf('a.ts', source)).toMatchObject({ startLine: 6, endLine: 21, cc: 2, size: 6 })
  })

  test('has no size from the class that its logic stands in', async () => {
    const source = 'module A\n  class B < C\n    has_many :d\n    use E if g\n  end\nend'
    expect(await topLevelOf('a.rb', source)).toMatchObject({ startLine: 4, endLine: 4, cc: 2, size: 1 })
  })

  test('is not made of the loose body of a function that cannot be read', async () => {
    const { facts } = await measure('a.js', `function f(a b c) ) {\n${twelve('if (a) b()')}\n}}`)
    expect(facts.review.functions.filter((each) => each.isTopLevel)).toEqual([])
  })

  test('owns no branches, and moves the owners of the others along', async () => {
    const ladder = (indent) =>
      ['a', 'b'].map((name) => `if ${name}:\n  c = load(1)\n  save(c, 2)`.replace(/^/gm, indent)).join('\n')
    const { review } = await factsOf('a.py', `${ladder('')}\nwith a:\n  def f():\n${ladder('    ')}`)
    expect(review.functions.map(({ name }) => name)).toEqual(['(top level)', 'f'])
    expect(review.branches.map(({ owner }) => owner)).toEqual([null, 1])
  })
})
